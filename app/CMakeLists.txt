file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(flyaway-cli ${sources})
target_include_directories(flyaway-cli PRIVATE .)
target_link_libraries(flyaway-cli PRIVATE flyaway::core CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS flyaway-cli COMPONENT programs)

if(NOT FLYAWAY_GUI)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL Svg)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS gui/*.cpp gui/*.hpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(flyaway_gui STATIC ${sources})
set_target_properties(flyaway_gui PROPERTIES AUTOMOC ON)
target_include_directories(flyaway_gui PUBLIC .)
target_link_libraries(flyaway_gui PUBLIC flyaway::core Qt6::Widgets Qt6::OpenGL PRIVATE Qt6::Svg ${CMAKE_DL_LIBS})

file(GLOB own CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/sample/sample*.jpg ${PROJECT_SOURCE_DIR}/resources/sample/sample*.png)
qt_add_resources(flyaway_gui own PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${own})
file(GLOB guide CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(flyaway_gui guide PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${guide})

add_executable(flyaway gui/main.cpp)
target_link_libraries(flyaway PRIVATE flyaway_gui)
install(TARGETS flyaway COMPONENT programs)
