# What the stand-ins share. The compiler's driver sets the COLLECT_ variables.

# The program that the driver would have run without this folder.
find_tool() {
  name=$1
  [ -n "$COLLECT_GCC" ] || { echo "$name"; return; }
  eval "set -- $COLLECT_GCC_OPTIONS"
  folders= previous=
  for option; do
    [ "$previous" = -B ] && [ ! -f "$option/find_tool.sh" ] && [ ! -f "$option/../find_tool.sh" ] &&
      folders=$folders${folders:+:}$option
    previous=$option
  done
  unset COMPILER_PATH
  [ -z "$folders" ] || export COMPILER_PATH="$folders"
  "$COLLECT_GCC" -print-prog-name="$name"
}

# Is there nothing to keep apart?
stands_alone() {
  case $COLLECT_GCC_OPTIONS in
    *"'DETHROW_WHOLE_PROGRAM"* | *"'DETHROW_NATIVE"* | *"'-fltrans'"*) return 0 ;;
  esac
  return 1
}
