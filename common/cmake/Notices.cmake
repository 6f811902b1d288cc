# The days hold other projects' code, whose licences ask that their notices go with it. Each is copied from the system
# that built the days, so it is that of the very version that was linked.

# The names are those under which Debian and other systems file the package.
function(install_notice title)
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH)
    foreach(name IN LISTS ARGN title)
      file(GLOB found "${prefix}/share/doc/${name}/copyright" "${prefix}/share/licenses/${name}/*")
      if(found)
        install(FILES ${found} DESTINATION "${CMAKE_INSTALL_DOCDIR}/notices/${title}")
        return()
      endif()
    endforeach()
  endforeach()
  install(CODE "message(WARNING \"The notice of ${title} was not found; add it before you pass the days on.\")")
endfunction()

# These are compiled in from their headers, at least in part.
install_notice(fmt libfmt-dev)
install_notice(range-v3 librange-v3-dev)
install_notice(boost libboost1.81-dev libboost-dev)
install_notice(cli11 libcli11-dev)
install_notice(nlohmann-json nlohmann-json3-dev)
install_notice(gmp libgmp-dev)

# The licence of libstdc++ and libgcc asks for no notice.
if(TABLETOP_STATIC)
  install_notice(utf8proc libutf8proc-dev libutf8proc)
  install_notice(libmd libmd-dev)
  install_notice(pugixml libpugixml-dev)
endif()
if(TABLETOP_STATIC AND TABLETOP_HAS_STATIC_LIBEDIT)
  install_notice(libedit libedit-dev)
  install_notice(ncurses libncurses-dev)
  if("bsd" IN_LIST LIBEDIT_STATIC_LIBRARIES)
    install_notice(libbsd libbsd-dev)
  endif()
endif()
