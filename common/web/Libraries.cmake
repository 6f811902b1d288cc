# Under Emscripten, the libraries are those that toolchain.sh has built, and not the system's.
set(TABLETOP_WEB_LIBRARIES "" CACHE PATH "The libraries as WebAssembly")

# The arguments after the target are archives to link.
function(add_web_library target)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${TABLETOP_WEB_LIBRARIES}/include")
  foreach(archive IN LISTS ARGN)
    target_link_libraries(${target} INTERFACE "${TABLETOP_WEB_LIBRARIES}/lib/lib${archive}.a")
  endforeach()
endfunction()

foreach(target fmt::fmt-header-only range-v3::range-v3 Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json
               tabletop_libedit tabletop_static_runtime)
  add_web_library(${target})
endforeach()
add_web_library(tabletop::gmp gmpxx gmp)
add_web_library(tabletop::utf8proc utf8proc)
add_web_library(tabletop_libmd md)
add_web_library(tabletop_pugixml pugixml)

# fmt 9 checks its own format strings in a way that this Clang no longer takes for constant.
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY FMT_CONSTEVAL=)

# Each program is a function that the worker calls anew for each run.
target_link_options(tabletop_static_runtime INTERFACE
  -sMODULARIZE -sEXPORT_NAME=openProgram -sENVIRONMENT=worker,node -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV
  -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sDYNAMIC_EXECUTION=0 -Wno-version-check)
