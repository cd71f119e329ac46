# What the core library links to. An installed copy finds them with this file too.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
# Asking for 3.4 would turn down Eigen 5.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED NO_MODULE)
pkg_check_modules(Vips REQUIRED IMPORTED_TARGET vips-cpp)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(Tbb REQUIRED IMPORTED_TARGET tbb)
pkg_check_modules(Downloads REQUIRED IMPORTED_TARGET libcurl>=7.85 libcrypto)
pkg_check_modules(Formats REQUIRED IMPORTED_TARGET OpenEXR exiv2 lcms2 libisal libjpeg libtiff-4 libxxhash libzip zlib)
