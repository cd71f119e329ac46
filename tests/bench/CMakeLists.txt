find_package(benchmark REQUIRED)

add_executable(library-bench EXCLUDE_FROM_ALL library_bench.cpp)
target_link_libraries(library-bench PRIVATE flyaway::core benchmark::benchmark PkgConfig::Vips)
add_executable(levels-bench EXCLUDE_FROM_ALL levels_bench.cpp)
target_link_libraries(levels-bench PRIVATE flyaway::core)
add_custom_target(benchmarks DEPENDS library-bench levels-bench flyaway-cli flyaway-scene)

if(FLYAWAY_GUI)
    add_executable(window-bench EXCLUDE_FROM_ALL window_bench.cpp)
    target_link_libraries(window-bench PRIVATE flyaway_window_fixture)
    add_dependencies(benchmarks window-bench)
endif()
