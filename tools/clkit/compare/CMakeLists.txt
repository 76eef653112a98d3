file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(clkit_tool PRIVATE ${sources})
