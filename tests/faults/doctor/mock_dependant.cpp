// Makes a mock driver need the helper library.

extern "C" void mock_help();

extern "C" void mock_never_called() { mock_help(); }
