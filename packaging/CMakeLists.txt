if(NOT FLYAWAY_GUI)
    return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${data}/doc/flyaway)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)

add_custom_command(OUTPUT flyaway.1.gz flyaway-cli.1.gz changelog.gz VERBATIM
    DEPENDS flyaway flyaway-cli make-manual-page ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-manual-page $<TARGET_FILE:flyaway>
        "cut hair, fur and other soft edges out of photographs" > flyaway.1.gz
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-manual-page $<TARGET_FILE:flyaway-cli>
        "matte, resize and filter pictures" matte batch models resize filter calc score devices > flyaway-cli.1.gz
    COMMAND gzip -9nc ${PROJECT_SOURCE_DIR}/CHANGELOG.md > changelog.gz)
add_custom_target(manual-pages ALL DEPENDS flyaway.1.gz)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/flyaway.1.gz ${made}/flyaway-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES flyaway.desktop DESTINATION ${data}/applications)
install(FILES ../resources/icons/flyaway.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES app.flyaway.Flyaway.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES flyaway.mime.xml DESTINATION ${data}/mime/packages RENAME flyaway.xml)
foreach(program flyaway flyaway-cli)
    install(FILES flyaway-cli.bash DESTINATION ${data}/bash-completion/completions RENAME ${program})
endforeach()
install(FILES copyright ${made}/changelog.gz DESTINATION ${docs})
install(DIRECTORY ../docs/ DESTINATION ${docs} PATTERN retake EXCLUDE)
install(PROGRAMS flyaway-batch.sbatch DESTINATION ${docs}/examples)
file(STRINGS compiled-in libraries REGEX "^[^#]")
foreach(library IN LISTS libraries)
    install(FILES /usr/share/doc/${library}/copyright DESTINATION ${docs}/third-party-notices RENAME ${library} OPTIONAL)
endforeach()

# Debian's run-time libraries are older than the compiler's, so the package has copies of its own.
set(runtime libstdc++.so.6 libgcc_s.so.1)
foreach(name IN LISTS runtime)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE original
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    add_custom_command(OUTPUT ${name} DEPENDS ${original} VERBATIM
        COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${name} ${original}
        COMMAND patchelf --remove-rpath ${name})
    install(FILES ${made}/${name} DESTINATION lib/flyaway COMPONENT runtime EXCLUDE_FROM_ALL)
endforeach()
add_custom_target(runtime DEPENDS ${runtime})
set_target_properties(flyaway flyaway-cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib/flyaway)

set(CPACK_PACKAGE_NAME flyaway)
set(CPACK_PACKAGE_CONTACT "Flyaway maintainers <maintainers@flyaway.example>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "cut hair, fur and other soft edges out of photographs")
set(CPACK_PACKAGE_DESCRIPTION "Paint a few strokes or a trimap, watch the alpha matte update, and export
mattes and cut-outs, one at a time or in a batch. Flyaway runs on the
processor or on any OpenCL device.")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Flyaway programs / ${PROJECT_BINARY_DIR} Flyaway runtime /)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Not any opencl-icd: some compile none of the kernels, and PoCL is what a failing GPU falls back on.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd, qt6-qpa-plugins, libgl1-mesa-dri")
# The platform themes bring the desktop's own file dialogs.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ca-certificates, qt6-wayland, qt6-gtk-platformtheme, qt6-xdgdesktopportal-platformtheme")
include(CPack)
