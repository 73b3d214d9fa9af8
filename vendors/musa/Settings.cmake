# One line for each guess that may be wrong; docs/musa.md explains them. The survey reads the names
# and the defaults from here, so each keeps this form.
set(GREENCTS_MUSA_ROOT "" CACHE PATH
    "The MUSA SDK; if empty, MUSA_HOME, the one whose mcc is on PATH, or /usr/local/musa")
set(GREENCTS_MUSA_ARCH "mp_31" CACHE STRING "mcc's target: mp_31 for an S5000, mp_22 for an S4000")
set(GREENCTS_MUSA_MP_ID "__musa_get_special_register(9)" CACHE STRING
    "A device expression that gives the id of the MP that runs the block")
set(GREENCTS_MUSA_FLAGS "" CACHE STRING "More flags for every call of mcc")
set(GREENCTS_MUSA_IMAGE_FLAGS "" CACHE STRING
    "The flags with which mcc makes a device image; if empty, the known spellings are tried")
set(GREENCTS_MUSA_LAUNCHER_FLAGS "" CACHE STRING
    "The flags with which mcc makes a library that uses the runtime; if empty, the same")
set(GREENCTS_MUSA_LIBRARY "" CACHE STRING "The driver library, if it is not libmusa.so.1")
set(GREENCTS_MUSA_NAMES "" CACHE STRING
    "OURS=THEIRS for each symbol, type, field or constant that has another name")
