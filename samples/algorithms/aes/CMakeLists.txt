include(../../from_root.cmake)
clkit_add_sample(aes
    SUMMARY "Encrypt and decrypt with AES-128, one block for each work-item, with the S-box in local memory"
    SIZES "the number of bytes that are made without --input"
    OPTIONS "key: 32 hexadecimal digits (default: 000102030405060708090a0b0c0d0e0f)"
    INPUT "a file to encrypt, byte for byte"
    OUTPUT "write the ciphertext, as `openssl enc -aes-128-ecb` would"
    REPLACES AESEncryptDecrypt)
