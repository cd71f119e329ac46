find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS module.cpp call.cpp)
target_link_libraries(_core PRIVATE flyaway::core)
# Our warnings are not for its sources.
target_compile_options(nanobind-static PRIVATE -w)
add_custom_command(TARGET _core POST_BUILD
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_options.py $<TARGET_FILE_DIR:_core> _options.py)
install(TARGETS _core DESTINATION flyaway COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_options.py DESTINATION flyaway COMPONENT python)
