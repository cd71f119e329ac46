# Makes build/NAME-VERSION-linux-MACHINE.tar.xz from the programs in build/bin and Debian 12's libraries.
#   cmake -DNAME=flyaway -P packaging/bundle/make.cmake    (or -DNAME=flyaway-cli, which leaves out the window)
cmake_minimum_required(VERSION 4.4)
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../.. source)

# The C library is always the host's, and the launcher chooses GCC's two.
set(never "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so)")
# A process has one library of each name, so an older one of ours would break the host's drivers, fonts or desktop.
# These, with all that they link to, are taken from the host. Ours are spares for a host that lacks them.
set(spare gomp tbb numa OpenCL z zstd xxhash lzma lz4 bz2 xml2 expat ffi bsd md
    EGL GL GLX GLdispatch OpenGL "X[0-9A-Za-z-]+" "xcb[a-z0-9-]*" "wayland-[a-z]+" ICE SM uuid
    fontconfig freetype harfbuzz graphite2 png16 "brotli[a-z]+"
    "g(lib|io|object|module|thread)-2\\.0" pcre2-8 mount blkid selinux dbus-1 systemd udev cap gcrypt gpg-error)
list(JOIN spare "|" spare)
set(host_folders /usr/lib/@machine@-linux-gnu /usr/lib64 /usr/lib)

function(output_of result)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" lines "${text}")
    set(${result} ${lines} PARENT_SCOPE)
endfunction()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Copies a program or a library, and has it look in lib, then on the host, then among the spares.
function(add file folder)
    cmake_path(GET file FILENAME name)
    set(copy ${bundle}/${folder}/${name})
    file(MAKE_DIRECTORY ${bundle}/${folder})
    file(COPY_FILE ${file} ${copy})
    if(folder STREQUAL libexec)
        run(strip ${copy})
    endif()
    file(RELATIVE_PATH top ${bundle}/${folder} ${bundle})
    cmake_path(CONVERT "$ORIGIN/${top}lib;${host_folders};$ORIGIN/${top}lib/spare" TO_NATIVE_PATH_LIST search)
    run(patchelf --set-rpath ${search} ${copy})
endfunction()

load_cache(${source}/build READ_WITH_PREFIX built_ CMAKE_PROJECT_VERSION CMAKE_CXX_COMPILER Vips_LIBDIR)
output_of(machine uname -m)
string(CONFIGURE "${host_folders}" host_folders @ONLY)
set(title ${NAME}-${built_CMAKE_PROJECT_VERSION}-linux-${machine})
set(bundle ${source}/build/bundle/${title})
file(REMOVE_RECURSE ${bundle})

set(programs ${source}/build/bin/flyaway-cli)
file(GLOB modules ${built_Vips_LIBDIR}/vips-modules-*/vips-heif.so ${built_Vips_LIBDIR}/vips-modules-*/vips-jxl.so)
foreach(module IN LISTS modules)
    # Under VIPSHOME, libvips looks in the last two folders of their usual path.
    string(REGEX REPLACE ".*/([^/]+/[^/]+)/[^/]+$" "lib/vips/\\1" folder ${module})
    add(${module} ${folder})
endforeach()

if(NAME STREQUAL flyaway)
    list(APPEND programs ${source}/build/bin/flyaway)
    foreach(plugin platforms/libqxcb platforms/libqwayland-egl platforms/libqwayland-generic
            xcbglintegrations/libqxcb-glx-integration xcbglintegrations/libqxcb-egl-integration
            wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient
            wayland-graphics-integration-client/libqt-plugin-wayland-egl platformthemes/libqxdgdesktopportal
            platforminputcontexts/libcomposeplatforminputcontextplugin
            platforminputcontexts/libibusplatforminputcontextplugin
            imageformats/libqjpeg imageformats/libqsvg iconengines/libqsvgicon)
        cmake_path(GET plugin PARENT_PATH kind)
        list(APPEND modules ${built_Vips_LIBDIR}/qt6/plugins/${plugin}.so)
        add(${built_Vips_LIBDIR}/qt6/plugins/${plugin}.so lib/qt/${kind})
    endforeach()
    file(WRITE ${bundle}/libexec/qt.conf "[Paths]\nPrefix = ..\nPlugins = lib/qt\n")
endif()

foreach(name libstdc++.so.6 libgcc_s.so.1)
    add(${source}/build/packaging/${name} lib/runtime)
    file(STRINGS ${source}/build/packaging/${name} versions REGEX "^(GLIBCXX|GCC)_[0-9.]+$")
    list(SORT versions COMPARE NATURAL)
    list(GET versions -1 newest)
    list(TRANSFORM host_folders APPEND /${name} OUTPUT_VARIABLE places)
    list(JOIN places " " places)
    list(APPEND host_is_new_enough "grep -qsF ${newest} ${places}")
endforeach()
list(JOIN host_is_new_enough " &&\n    " host_is_new_enough)

foreach(program IN LISTS programs)
    add(${program} libexec)
    cmake_path(GET program FILENAME name)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/launcher ${bundle}/bin/${name} @ONLY)
endforeach()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} PRE_EXCLUDE_REGEXES ${never}
    RESOLVED_DEPENDENCIES_VAR libraries)
if(NOT libraries MATCHES libde265)
    message(FATAL_ERROR "This system's libheif loads its decoders as plugins, which a bundle would lack. "
        "Make it on Debian 12, whose older C library also lets it run on more systems.")
endif()
foreach(library IN LISTS libraries)
    if(library MATCHES "/lib(${spare})\\.so[^/]*$")
        add(${library} lib/spare)
    else()
        add(${library} lib)
    endif()
endforeach()

set(docs ${bundle}/share/doc/flyaway)
file(COPY ${source}/README.md ${source}/CHANGELOG.md ${source}/LICENSE ${source}/docs DESTINATION ${docs} PATTERN retake EXCLUDE)
# By name, since dpkg knows some files under /lib and others under /usr/lib.
list(TRANSFORM libraries REPLACE ".*/" "*-linux-gnu/")
output_of(packages dpkg-query --search ${libraries} ${modules})
list(TRANSFORM packages REPLACE ":.*" "")
file(STRINGS ${source}/packaging/compiled-in compiled_in REGEX "^[^#]")
list(APPEND packages ${compiled_in})
list(REMOVE_DUPLICATES packages)
file(COPY /usr/share/common-licenses DESTINATION ${docs}/third-party-notices)
foreach(package IN LISTS packages)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${docs}/third-party-notices/${package})
endforeach()
output_of(sources dpkg-query --show [[--showformat=${Package}: https://snapshot.debian.org/package/${source:Package}/${source:Version}/\n]] ${packages})
list(JOIN sources "\n" sources)
output_of(gcc_version ${built_CMAKE_CXX_COMPILER} -dumpfullversion)
file(WRITE ${docs}/third-party-notices/SOURCES
    "The libraries are Debian's, with only their search paths changed. Their source code:\n\n${sources}\n\n"
    "libstdc++, libgcc_s and libgomp are those of GCC ${gcc_version}: https://gcc.gnu.org/releases.html\n")

set(ENV{XZ_OPT} "--x86 --lzma2 $ENV{XZ_OPT}")
run(tar --create --xz --owner=0 --group=0 --sort=name --file ${source}/build/${title}.tar.xz -C ${bundle}/.. ${title})
file(REMOVE_RECURSE ${bundle})
message("${source}/build/${title}.tar.xz")
