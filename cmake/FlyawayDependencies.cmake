# What the core library links to. An installed copy finds them with this file too.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Vips REQUIRED IMPORTED_TARGET vips-cpp)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(Algorithms REQUIRED IMPORTED_TARGET maxflow tbb)
pkg_check_modules(Formats REQUIRED IMPORTED_TARGET OpenEXR exiv2 lcms2 libisal libjpeg libtiff-4 libxxhash libzip stb zlib)
