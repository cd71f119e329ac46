file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB embedded CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.clh
    ${PROJECT_SOURCE_DIR}/resources/refiner/*.weights ${PROJECT_SOURCE_DIR}/resources/finder/*.safetensors)

add_library(flyaway_core STATIC ${sources})
add_library(flyaway::core ALIAS flyaway_core)
flyaway_embed(flyaway_core ${embedded})
# The programs and tests of this tree see the private headers too.
target_include_directories(flyaway_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(flyaway_core PUBLIC cxx_std_23)
target_link_libraries(flyaway_core PUBLIC Threads::Threads PRIVATE OpenCL::OpenCL PkgConfig::Vips PkgConfig::Fftw
    PkgConfig::Tbb PkgConfig::Downloads PkgConfig::Formats nlohmann_json::nlohmann_json Eigen3::Eigen Boost::headers)
find_path(StbHeaders stb/stb_image.h REQUIRED)
target_include_directories(flyaway_core SYSTEM PRIVATE ${StbHeaders})
# Their loops over spectra, rows and weights have to be vectorised.
set_source_files_properties(imaging/fft.cpp imaging/fourier_convolution.cpp io/png.cpp matting/metrics.cpp
    network/linear.cpp network/safetensors.cpp PROPERTIES COMPILE_OPTIONS -O3)
if(FLYAWAY_SANITIZERS STREQUAL thread)
    # oneTBB's templates are inlined and left unwatched, as its library is.
    set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=thread"
        COMPILE_DEFINITIONS FLYAWAY_THREAD_SANITIZER)
endif()
target_compile_definitions(flyaway_core PUBLIC FLYAWAY_VERSION="${PROJECT_VERSION}")

set_target_properties(flyaway_core PROPERTIES EXPORT_NAME core)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Flyaway)
install(TARGETS flyaway_core EXPORT FlyawayTargets COMPONENT library)
install(DIRECTORY include/flyaway DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)
install(EXPORT FlyawayTargets NAMESPACE flyaway:: DESTINATION ${package} COMPONENT library)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(FlyawayConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ../cmake/FlyawayConfig.cmake ../cmake/FlyawayDependencies.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/FlyawayConfigVersion.cmake DESTINATION ${package} COMPONENT library)
