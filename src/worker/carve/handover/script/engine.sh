# ---- The engine

# The workspace that commands run in, and the folder for its backups and progress.
workspace='' kept=''
given_workspace=${TF_WORKSPACE:-} given_data_folder=${TF_DATA_DIR:-} minor_version=0

check_engine() {
  local name line needed pattern='v([0-9]+)\.([0-9]+)'
  needed=$(rows "needs-$engine")
  [ -n "$needed" ] || stop "This root has files that $engine does not read. Use --engine tofu."
  command -v "$engine" >/dev/null || stop "$engine is not on the PATH."
  # These could narrow a plan, or give both roots one state.
  for name in ${!TF_CLI_ARGS@}; do
    say "$name is ignored here. See --help for var files and backend settings."
    unset "$name"
  done
  unset TF_WORKSPACE TF_DATA_DIR
  export TF_INPUT=0 TF_IN_AUTOMATION=1
  line=$(cd "$old_root" && "$engine" version </dev/null) || stop "$engine version failed."
  line=${line%%"$NEWLINE"*}
  [[ $line =~ $pattern ]] || stop "Cannot read a version in: $line"
  minor_version=$(((BASH_REMATCH[1] - 1) * 1000 + BASH_REMATCH[2]))
  [ "$minor_version" -ge "$needed" ] || stop "This carve needs $engine 1.$needed or later, and this is $line."
  say "$line"
}

# Which commands accept -var-file depends on the engine and its version.
takes_variables() {
  case $1 in
    init | plan) true ;;
    apply) [ -n "$variables_at_apply" ] ;;
    workspace*) [ "$engine" = tofu ] ;;
    *) [ "$engine" = tofu ] || [ "$minor_version" -ge 15 ] ;;
  esac
}

# var_file_for old|new FILE: the new root may have a version of its own, and the last patch may delete FILE.
var_file_for() {
  local original copy
  while IFS=$TAB read -r original copy; do
    if [ "$1" = new ] && { [ "$2" = "$(absolute "$original")" ] || [ "$2" -ef "$original" ]; }; then
      if [ "$copy" != - ]; then absolute "$copy"; fi
      return
    fi
  done < <(rows var-file)
  if [ -f "$2" ]; then say "$2"; fi
}

settle_options() {
  local entry shared=()
  if [ ${#var_files[@]} = 0 ]; then
    while IFS= read -r entry; do
      say "Using $entry, as in Kerf."
      add_var_file '*' "$entry"
    done < <(rows chosen-var-file)
  fi
  for entry in ${var_files[@]+"${var_files[@]}"}; do
    entry=${entry#*"$TAB"}
    [ -f "$entry" ] || { [ "$stage" = 3 ] && [ -n "$(var_file_for new "$entry")" ]; } ||
      stop "There is no var file $entry."
  done
  # The last setting wins, so the new root's location follows those that it shares with the old root.
  if [ ${#old_backend[@]} -gt 0 ] && [ -n "$(rows new-location)" ]; then
    shared=("${old_backend[@]}")
    while IFS= read -r entry; do shared+=("-backend-config=$entry"); done < <(rows new-location)
    new_backend=("${shared[@]}" ${new_backend[@]+"${new_backend[@]}"})
  fi
}

# run old|new COMMAND [ARGUMENT...]: COMMAND may be two words, as in "state pull".
run() (
  side=$1 command=$2
  shift 2
  IFS=' ' read -r -a words <<<"$command"
  words+=(-no-color)
  if takes_variables "$command"; then
    for entry in ${var_files[@]+"${var_files[@]}"}; do
      case ${entry%%"$TAB"*} in
        '*' | "${workspace:-$selected_workspace}")
          file=$(var_file_for "$side" "${entry#*"$TAB"}")
          if [ -n "$file" ]; then words+=("-var-file=$file"); fi
          ;;
      esac
    done
  fi
  if [ "$side" = old ]; then
    cd "$old_root" || exit
    if [ -n "$given_data_folder" ]; then export TF_DATA_DIR=$given_data_folder; fi
    if [ -n "${workspace:-$given_workspace}" ]; then export TF_WORKSPACE=${workspace:-$given_workspace}; fi
    if [ "$command" = init ]; then words+=(${old_backend[@]+"${old_backend[@]}"}); fi
  else
    cd "$new_root" || exit
    if [ -n "$workspace" ] && [ -z "$one_workspace" ]; then export TF_WORKSPACE=$workspace$workspace_suffix; fi
    if [ "$command" = init ]; then words+=(${new_backend[@]+"${new_backend[@]}"}); fi
  fi
  # A local backend makes its files here.
  case $command in apply | 'state push' | 'workspace new') umask 077 ;; esac
  exec "$engine" "${words[@]}" "$@" </dev/null
)

failed() {
  indent "$scratch/log" >&2
  stop "$1 failed${workspace:+ in workspace $workspace}. Mend the cause above, then run the same command again."
}

# As run, with the output in scratch/log. A failure ends the script.
must() { run "$@" >"$scratch/log" 2>&1 || failed "$engine $2 in the $1 root"; }

# As must, with the standard output in FILE.
capture() {
  local file=$1
  shift
  run "$@" >"$file" 2>"$scratch/log" || failed "$engine $2 in the $1 root"
}

# query plan|state INPUT ANSWER: the engine's own console reads the JSON, in a folder with no backend.
query() {
  cp -f "$bundle/queries/$1.hcl" "$scratch/query/main.tf"
  cp -f "$2" "$scratch/query/input"
  rows block >"$scratch/query/blocks"
  (cd "$scratch/query" && say local.answer | "$engine" console -no-color) >"$3" 2>"$scratch/log" ||
    failed "Reading the $1"
  [ "$(rows answer "$3")" = complete ] || stop "The $1 is in a format that this script does not know."
}

# plan old|new: saves a plan, and lists in scratch/changes all that it would do, but for reading data.
plan() {
  local status=0
  run "$1" plan -detailed-exitcode "-out=$scratch/$workspace.tfplan" >"$scratch/log" 2>&1 || status=$?
  cp -f "$scratch/log" "$scratch/plan.shown"
  case $status in
    0) : >"$scratch/changes" ;;
    2)
      capture "$scratch/plan.data" "$1" show -json "$scratch/$workspace.tfplan"
      query plan "$scratch/plan.data" "$scratch/answer"
      rows change "$scratch/answer" | sorted >"$scratch/changes"
      ;;
    *) failed "$engine plan in the $1 root" ;;
  esac
}

sorted() { LC_ALL=C sort; }
# lacking LIST OTHER: the lines of one sorted list that the other lacks.
lacking() { LC_ALL=C comm -23 "$1" "$2"; }

# allow PATTERN REASON...: stops unless each change matches PATTERN or is a line of scratch/expected.
allow() {
  local pattern=$1
  shift
  touch "$scratch/expected"
  lacking "$scratch/changes" "$scratch/expected" | LC_ALL=C sed -E "/^($pattern) /d" >"$scratch/refused"
  rm "$scratch/expected"
  if [ -s "$scratch/refused" ]; then
    indent "$scratch/plan.shown" >&2
    stop "$@" "In workspace $workspace the plan, which was not applied, would:" "$(indent "$scratch/refused")"
  fi
}

# apply_plan old|new QUESTION: applies the saved plan, if it has anything to do.
apply_plan() {
  if [ ! -s "$scratch/changes" ]; then return; fi
  indent "$scratch/changes"
  confirm "$2"
  must "$1" apply "$scratch/$workspace.tfplan"
}
