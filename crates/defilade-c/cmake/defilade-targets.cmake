# Defines defilade::static and defilade::shared from the folders of the libraries and of the header.
function(defilade_add_targets libraries headers)
  if(TARGET defilade::shared)
    return()
  endif()
  find_package(Threads REQUIRED)
  add_library(defilade::static STATIC IMPORTED GLOBAL)
  add_library(defilade::shared SHARED IMPORTED GLOBAL)
  set_target_properties(defilade::static defilade::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${headers}")

  # What Rust's standard library needs of the system.
  if(WIN32)
    set(system "bcrypt;ntdll;ole32;oleaut32;pdh;powrprof;psapi;userenv;ws2_32")
    set(shared defilade_c.dll)
  else()
    set(system "Threads::Threads;m;${CMAKE_DL_LIBS}")
    set(shared "libdefilade_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  endif()
  if(APPLE)
    list(APPEND system "-framework CoreFoundation" "-framework IOKit")
  endif()
  set_target_properties(defilade::static PROPERTIES
    IMPORTED_LOCATION "${libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}defilade_c${CMAKE_STATIC_LIBRARY_SUFFIX}"
    INTERFACE_LINK_LIBRARIES "${system}")
  set_target_properties(defilade::shared PROPERTIES IMPORTED_LOCATION "${libraries}/${shared}" IMPORTED_NO_SONAME ON)
  if(WIN32)
    set_target_properties(defilade::shared PROPERTIES
      IMPORTED_IMPLIB "${libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}defilade_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  endif()
endfunction()
