# What find_package(defilade) reads, in lib/cmake/defilade of the installed package.
include("${CMAKE_CURRENT_LIST_DIR}/defilade-targets.cmake")
get_filename_component(defilade_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
defilade_add_targets("${defilade_prefix}/lib" "${defilade_prefix}/include")
