include(${CMAKE_CURRENT_LIST_DIR}/FlyawayDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/FlyawayTargets.cmake)
