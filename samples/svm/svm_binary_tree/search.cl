// The same layout as the host's Node. With SVM, pointers have the same size and meaning on both sides.
typedef struct Node {
    uint key;
    int value;
    global const struct Node* left;
    global const struct Node* right;
} Node;

// A kernel's arguments may not point to pointers before OpenCL C 2.0, so the root comes without its type.
kernel void search(global const void* root, global const uint* keys, global int* values) {
    const size_t i = get_global_id(0);
    const uint key = keys[i];
    global const Node* node = (global const Node*)root;
    while (node && node->key != key) node = key < node->key ? node->left : node->right;
    values[i] = node ? node->value : -1;
}
