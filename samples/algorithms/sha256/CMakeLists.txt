include(../../from_root.cmake)
clkit_add_sample(sha256
    SUMMARY "Hash many messages with SHA-256, one for each work-item: integer arithmetic in registers"
    SIZES "the number of messages that are made without --input"
    INPUT "a text, each line of which is a message"
    OUTPUT "write each message's digest on a line, in hexadecimal")
