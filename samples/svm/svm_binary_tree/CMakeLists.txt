include(../../from_root.cmake)
clkit_add_sample(svm_binary_tree
    SUMMARY "The host builds a tree of real pointers, and the device searches it"
    SIZES "how many nodes, and how many keys to look up"
    OPTIONS "n,nodes: how many nodes (default: -x)"
            "k,keys: how many keys to look up (default: -x)"
            "r,largest-key: the largest key that the tree may hold"
            "s,seed: the seed of the inputs (default: 1)"
    VARIANTS coarse fine
    DEFAULT_VARIANT coarse
    REQUIRES svm
    REPLACES SVMBinaryTreeSearch SVMBinarySearchTree)
