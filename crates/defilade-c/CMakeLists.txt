# Gives the targets defilade::static and defilade::shared, once Cargo has built the libraries.
cmake_minimum_required(VERSION 3.16)
project(defilade C)

set(DEFILADE_LIBRARY_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../target/release" CACHE PATH "Where Cargo put the libraries")
find_package(Threads REQUIRED)
foreach(kind STATIC SHARED)
  string(TOLOWER ${kind} name)
  add_library(defilade::${name} ${kind} IMPORTED GLOBAL)
  set_target_properties(defilade::${name} PROPERTIES
    IMPORTED_LOCATION "${DEFILADE_LIBRARY_DIR}/${CMAKE_${kind}_LIBRARY_PREFIX}defilade_c${CMAKE_${kind}_LIBRARY_SUFFIX}"
    IMPORTED_NO_SONAME ON
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include"
    INTERFACE_LINK_LIBRARIES "Threads::Threads;m;${CMAKE_DL_LIBS}")
endforeach()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_C_STANDARD 99)
  add_compile_options(-Wall -Wextra -Wpedantic -Werror)
  add_executable(first examples/first.c)
  target_link_libraries(first defilade::shared)
  add_executable(crowd examples/crowd.c)
  target_link_libraries(crowd defilade::shared)
  add_executable(tour examples/tour.c)
  target_link_libraries(tour defilade::static)
  add_executable(result_hash examples/result_hash.c)
  target_link_libraries(result_hash defilade::shared)
  add_executable(bad_input tests/bad_input.c)
  target_link_libraries(bad_input defilade::shared)
endif()
