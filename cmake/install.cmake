# Installing and packaging. Nothing in the result depends on the architecture or on where it was installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/pixhit)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pixhit)
install(TARGETS pixhit EXPORT pixhit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT pixhit NAMESPACE pixhit:: FILE pixhitConfig.cmake DESTINATION ${config_dir})

# A program written against one release keeps working in every later one.
write_basic_package_version_file(pixhitConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/pixhitConfigVersion.cmake DESTINATION ${config_dir})

file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT pixhit.pc @ONLY CONTENT [[
Name: pixhit
Description: @PROJECT_DESCRIPTION@ (header-only, needs C++20)
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@to_include@
]])
install(FILES ${PROJECT_BINARY_DIR}/pixhit.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME pixhit-${PROJECT_VERSION})
  # CPack matches whole paths, so the patterns are anchored at the checkout.
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES "^${source}/(\\.git|\\.cache|build)(/|$)" "^${source}/[^/]*\\.png$" "^${binary}/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
