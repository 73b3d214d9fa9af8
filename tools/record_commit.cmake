# Writes the commit of SOURCE to OUTPUT, at build time, so that a report names what was built.
set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE commit ERROR_QUIET)
endif()
file(WRITE "${OUTPUT}" "${commit}")
