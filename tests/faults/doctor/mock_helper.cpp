extern "C" void mock_help() {}
