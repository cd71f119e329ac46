file(GLOB sources CONFIGURE_DEPENDS scenes/*.cpp)
add_library(flyaway_scenes STATIC ${sources})
target_include_directories(flyaway_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(flyaway_scenes PUBLIC flyaway::core PRIVATE PkgConfig::Vips)
# Training waits on these loops.
target_compile_options(flyaway_scenes PRIVATE -O3 -fno-math-errno -fno-trapping-math)

add_executable(flyaway-draw-layers refiner/draw_layers.cpp)
target_link_libraries(flyaway-draw-layers PRIVATE flyaway_scenes CLI11::CLI11)

add_executable(flyaway-sample-inputs refiner/sample_inputs.cpp)
target_link_libraries(flyaway-sample-inputs PRIVATE flyaway::core)

add_executable(flyaway-scene sample/make_sample.cpp)
target_link_libraries(flyaway-scene PRIVATE flyaway_scenes)
