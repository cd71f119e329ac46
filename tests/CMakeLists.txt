find_package(GTest REQUIRED)

add_library(flyaway_test_support STATIC support/support.cpp support/product_scene.cpp)
target_include_directories(flyaway_test_support PUBLIC .)
target_compile_definitions(flyaway_test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(flyaway_test_support PUBLIC flyaway_scenes GTest::gtest PkgConfig::Vips PkgConfig::Formats)
# Tests are quick to run and slow to compile.
target_compile_options(flyaway_test_support PUBLIC -O0)
add_dependencies(flyaway_test_support flyaway-cli)

add_library(devices-layer MODULE support/devices_layer.cpp support/layer.cpp)
set_target_properties(devices-layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(flyaway_test_support devices-layer)

function(flyaway_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    # PoCL would otherwise hide a division by zero.
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT POCL_SIGFPE_HANDLER=0)
endfunction()

foreach(folder compute imaging io network matting finder selection pipeline editing batch cli)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}-tests ${sources})
    target_link_libraries(${folder}-tests PRIVATE flyaway_test_support GTest::gtest_main nlohmann_json::nlohmann_json)
    flyaway_test(${folder} ${folder}-tests)
endforeach()

# With a GPU's lanes, groups and separate memory.
set(as_gpu env FLYAWAY_TUNING=gpu)
foreach(folder compute imaging network matting)
    flyaway_test(${folder}-as-gpu ${as_gpu} $<TARGET_FILE:${folder}-tests>)
endforeach()

# Here only so that they are linted and kept compiling. fuzz/run builds them with libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzzers OBJECT ${sources})
target_link_libraries(fuzzers PRIVATE flyaway::core)
target_compile_options(fuzzers PRIVATE -O0)

if(NOT FLYAWAY_SANITIZERS)
    foreach(folder compute network)
        set(simulated oclgrind --data-races --check-api --max-errors 5 $<TARGET_FILE:${folder}-tests> --gtest_filter=Kernels.*)
        flyaway_test(oclgrind-${folder} ${simulated})
        flyaway_test(oclgrind-${folder}-as-gpu ${as_gpu} ${simulated})
        set_tests_properties(oclgrind-${folder} oclgrind-${folder}-as-gpu PROPERTIES
            FAIL_REGULAR_EXPRESSION "Invalid (read|write)|data race|OpenCL runtime error|Unaligned|FATAL")
    endforeach()

    # Here only so that it is linted and kept compiling. The test builds it against an installation.
    add_library(example OBJECT example/main.cpp)
    target_link_libraries(example PRIVATE flyaway::core)
    flyaway_test(example ${CMAKE_CURRENT_SOURCE_DIR}/example/check ${PROJECT_BINARY_DIR})
endif()

if(FLYAWAY_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
    add_library(sharing-layer MODULE support/sharing_layer.cpp support/layer.cpp)
    target_link_libraries(sharing-layer PRIVATE OpenGL::OpenGL OpenGL::GLX OpenGL::EGL)

    add_library(flyaway_window_fixture STATIC gui/window_fixture.cpp)
    target_link_libraries(flyaway_window_fixture PUBLIC flyaway_gui flyaway_test_support Qt6::Test)
    add_dependencies(flyaway_window_fixture flyaway sharing-layer)
    add_executable(window-tests gui/photos_test.cpp gui/export_dialog_test.cpp gui/edge_tools_test.cpp
        gui/window_test.cpp gui/random_actions_test.cpp gui/lost_work_test.cpp
        gui/editor_test.cpp gui/desktop_test.cpp gui/select_test.cpp finder/model_server.cpp
        gui/devices_test.cpp gui/scene_tools_test.cpp gui/panels_test.cpp gui/batch_review_test.cpp)
    target_link_libraries(window-tests PRIVATE flyaway_window_fixture)

    set(on_screen xvfb-run -a -s "-screen 0 1366x768x24" env QT_QPA_PLATFORM=xcb)
    set(layer OPENCL_LAYERS=$<TARGET_FILE:sharing-layer>)
    set(screen_test $<TARGET_FILE:window-tests> --gtest_filter=*TheScreenShows*)
    flyaway_test(window ${on_screen} $<TARGET_FILE:window-tests>)
    # With one lane a processor takes half a minute to encode a photo.
    flyaway_test(window-as-gpu ${on_screen} FLYAWAY_TUNING=gpu $<TARGET_FILE:window-tests> --gtest_filter=-Selecting.*:Desktop.*)
    flyaway_test(window-shared-glx ${on_screen} ${layer} ${screen_test})
    flyaway_test(window-shared-egl ${on_screen} ${layer} QT_XCB_GL_INTEGRATION=xcb_egl ${screen_test})
    flyaway_test(window-copied-egl ${on_screen} QT_XCB_GL_INTEGRATION=xcb_egl ${screen_test})
    flyaway_test(window-sharing-fails ${on_screen} ${layer} $<TARGET_FILE:window-tests> --gtest_filter=Sharing.*)
    flyaway_test(window-next-device ${on_screen} OPENCL_LAYERS=$<TARGET_FILE:devices-layer> OCL_ICD_VENDORS=pocl.icd
        "POCL_DEVICES=pthread pthread pthread" "FLYAWAY_TEST_DEVICES=uncompiling small"
        $<TARGET_FILE:window-tests> --gtest_filter=NextDevice.*)
    # A laptop's 1920x1080 at 150% on both window systems, and a screen of twice the density.
    set(desktop_tests $<TARGET_FILE:window-tests> --gtest_filter=Desktop.*)
    set(weston ${CMAKE_CURRENT_SOURCE_DIR}/gui/under-weston)
    flyaway_test(window-x11-150 xvfb-run -a -s "-screen 0 1920x1080x24" env QT_QPA_PLATFORM=xcb QT_SCALE_FACTOR=1.5
        ${desktop_tests})
    flyaway_test(window-wayland-150 ${weston} 1920 1080 1 QT_SCALE_FACTOR=1.5 ${desktop_tests})
    flyaway_test(window-wayland-200 ${weston} 1280 720 2 ${desktop_tests})
    set_tests_properties(window window-as-gpu window-shared-glx window-shared-egl window-copied-egl window-sharing-fails
        window-next-device window-x11-150 window-wayland-150 window-wayland-200 PROPERTIES RESOURCE_LOCK screen)
endif()

add_subdirectory(bench)
