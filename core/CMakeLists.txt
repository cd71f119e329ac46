file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB embedded CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.clh
    ${PROJECT_SOURCE_DIR}/resources/refiner/*.weights)

add_library(flyaway_core STATIC ${sources})
add_library(flyaway::core ALIAS flyaway_core)
flyaway_embed(flyaway_core ${embedded})
target_include_directories(flyaway_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(flyaway_core PUBLIC Threads::Threads PRIVATE OpenCL::OpenCL PkgConfig::Vips PkgConfig::Fftw)
# Their loops over spectra have to be vectorised, and hold no infinities.
set_source_files_properties(imaging/fft.cpp imaging/fourier_convolution.cpp PROPERTIES COMPILE_OPTIONS
    "-O3;$<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>")
