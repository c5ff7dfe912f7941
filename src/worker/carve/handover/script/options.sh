# ---- Options and environments
# An environment is one backend of the old root, with the var files that go with it. It is called - if it has no name.

engine='' assume_yes='' allow_output_changes='' switch_engine='' rehearsal=first work_parent=$here/.kerf-handover
environments='' environment=-
# Each is an environment (* for all of them), a kind and a value, with tabs between.
options=() found=()

usage() {
  cat <<'TEXT'
Usage, from the folder that was opened in Kerf:
  bash handover.sh --engine terraform|tofu [options]

  --rehearse                      Prove the whole split on local copies of the state, and write nothing.
  --skip-rehearsal                Do not rehearse first. Each step still checks its own plan.
  --yes                           Do not ask before each write.
  --environment NAME              Hand over this environment. May be repeated. README.md lists those that Kerf saw.
  --all-environments              Hand over all that Kerf saw.
  --allow-output-changes          Go on even if an output gets another value.
  --switch-engine                 Go on even if the other engine wrote the lock file or the state.
  --work-dir FOLDER               Where backups and progress go. Default: .kerf-handover

Each of these may be repeated. After --environment NAME, it holds for that environment only.
  --var-file FILE                 Variables for every root.
  --workspace-var-file NAME=FILE  Variables for one workspace only.
  --skip-workspace NAME           Leave this workspace's state as it is.
  --backend-config SETTING        A settings file or KEY=VALUE, as you give it to init.
                                  Each new root gets its own counterpart of the file.
  --new-backend-config SETTING    The same for the new roots only.
  --export NAME=VALUE             An environment variable for the engine, such as AWS_PROFILE.
TEXT
}

add_option() { options+=("$environment$TAB$1$TAB$2"); }

# find_options KIND: puts the values for the present environment into found. Fails if there is none.
find_options() {
  local entry
  found=()
  for entry in ${options[@]+"${options[@]}"}; do
    case $entry in
      "*$TAB$1$TAB"* | "$environment$TAB$1$TAB"*) found+=("${entry#*"$TAB$1$TAB"}") ;;
    esac
  done
  [ ${#found[@]} -gt 0 ]
}

# The workspace * stands for all of them.
add_var_file() { add_option var-file "$1$TAB$(absolute "$2")"; }

# The engine runs in the root's folder, so a file needs its full path. As for init, a file may be named from there.
add_setting() {
  if [ -f "$2" ]; then
    add_option "$1" "$(absolute "$2")"
  elif [ -f "${folders[0]}/$2" ]; then
    add_option "$1" "$(absolute "${folders[0]}/$2")"
  elif [[ $2 == [!/]*=* ]]; then
    add_option "$1" "$2"
  else
    stop "There is no backend settings file $2."
  fi
}

add_environment() {
  [[ $1 == [[:alnum:]_]* && $1 != *[![:alnum:]_.-]* ]] || stop "$1 is not a valid name for an environment."
  has_line "$environments" "$1" || environments=$environments$1$NEWLINE
}

set_option() {
  case $1 in
    --engine) engine=$2 ;;
    --work-dir) work_parent=$(absolute "$2") ;;
    --environment)
      add_environment "$2"
      environment=$2
      ;;
    --var-file) add_var_file '*' "$2" ;;
    --workspace-var-file)
      [[ $2 == ?*=?* ]] || stop '--workspace-var-file takes NAME=FILE.'
      add_var_file "${2%%=*}" "${2#*=}"
      ;;
    --skip-workspace) add_option skipped "$2" ;;
    --backend-config) add_setting setting "$2" ;;
    --new-backend-config) add_setting new-setting "$2" ;;
    --export)
      [[ $2 == [[:alpha:]_]*=* && ${2%%=*} != *[![:alnum:]_]* ]] || stop '--export takes NAME=VALUE.'
      add_option export "$2"
      ;;
    *) stop "Unknown option $1. See --help." ;;
  esac
}

read_options() {
  local name
  environment='*'
  while [ $# -gt 0 ]; do
    case $1 in
      --yes) assume_yes=yes ;;
      --rehearse) rehearsal=only ;;
      --skip-rehearsal) if [ "$rehearsal" != only ]; then rehearsal=none; fi ;;
      --allow-output-changes) allow_output_changes=yes ;;
      --switch-engine) switch_engine=yes ;;
      --all-environments) for name in $(rows environment); do add_environment "$name"; done ;;
      --*=*) set_option "${1%%=*}" "${1#*=}" ;;
      *)
        [ $# -gt 1 ] || stop "$1 is not an option, or it lacks its value. See --help."
        set_option "$1" "$2"
        shift
        ;;
    esac
    shift
  done
  case $engine in
    terraform | tofu) ;;
    *) stop 'Name the engine: --engine terraform or --engine tofu.' ;;
  esac
}

# is_file GIVEN PATH: whether a full path from the command line is this path of the manifest, even once it is deleted.
is_file() { [ "$1" = "$(absolute "$2")" ] || [ "$1" -ef "$(absolute "$2")" ]; }

# owners_of KIND FILE...: the environments of the manifest whose files of this kind are all among those given.
owners_of() {
  local kind=$1 name path given missing
  shift
  for name in $(rows environment); do
    missing=none
    for path in $(rows "environment-$kind$TAB$name"); do
      missing=$path
      for given in "$@"; do if is_file "${given#\*"$TAB"}" "$path"; then missing=''; fi; done
      if [ -n "$missing" ]; then break; fi
    done
    if [ -z "$missing" ]; then say "$name"; fi
  done
}

# With no --environment, the files that were given say which one is meant.
guess_environment() {
  local names=''
  environment=-
  if find_options setting; then
    names=$(owners_of settings "${found[@]}")
  elif [ -n "$(rows environment-settings)" ]; then
    names=$(rows environment)
    [[ $names != *"$NEWLINE"* ]] ||
      stop "The old root has several environments: ${names//$NEWLINE/, }." \
        'Name one or more with --environment NAME, or pass --all-environments.'
  elif find_options var-file; then
    names=$(owners_of var-file "${found[@]}")
  fi
  if [[ $names == *"$NEWLINE"* ]]; then names=''; fi
  environments=${names:--}
}

# What Kerf saw of the environment fills in for what was not given.
complete_environment() {
  local entry defaults
  if [ "$environment" != - ] && ! has_line "$(rows environment)" "$environment"; then
    [[ "$NEWLINE${options[*]:-}" == *"$NEWLINE$environment$TAB"* ]] ||
      stop "Kerf saw no environment $environment. Put its --backend-config or --var-file after its name."
  fi
  if ! find_options setting || [[ "$NEWLINE${found[*]}" != *"$NEWLINE"/* ]]; then
    for entry in $(rows "environment-settings$TAB$environment"); do
      say "Using ${entry#./} for the backend."
      options=("$environment${TAB}setting$TAB$(absolute "$entry")" ${options[@]+"${options[@]}"})
    done
  fi
  if ! find_options var-file; then
    defaults=$(rows "environment-var-file$TAB$environment")
    # Those that were ticked in Kerf may be another environment's.
    if [ -z "$(rows environment-var-file)" ] || [ "$environment" = - ]; then defaults=$(rows chosen-var-file); fi
    for entry in $defaults; do
      say "Using ${entry#./}, as in Kerf."
      add_var_file '*' "$entry"
    done
  fi
  for entry in $(rows "environment-variable$TAB$environment"); do add_option export "TF_VAR_$entry"; done
  if find_options var-file; then
    for entry in "${found[@]}"; do
      entry=${entry#*"$TAB"}
      [ -f "$entry" ] || [ -n "$(counterpart var-file 0 "$entry")" ] || stop "There is no var file $entry."
    done
  fi
  if [ "${backends[0]}" = cloud ] && { find_options setting || find_options new-setting; }; then
    stop 'A cloud block takes no backend settings. Give TF_CLOUD_ORGANIZATION and the like in the environment.'
  fi
}

# The bridges name the states that Kerf saw. With any other settings, they would read another environment's.
require_bridged_settings() {
  local entry given
  find_options setting || return 0
  for entry in $(rows "bridged-setting$TAB*" && rows "bridged-setting$TAB$environment"); do
    given=$(setting_of 0 "${entry%%=*}" "${found[@]}")
    if [ -z "$given" ] || [ "$given" = "${entry#*=}" ]; then continue; fi
    stop "These backend settings give another ${entry%%=*} than Kerf saw, so the roots would read each other's wrong states." \
      'Fix the settings. If they are right, keep a settings file for each environment in the old root, and download the split again.'
  done
}

settle_environments() {
  if [ -z "$environments" ]; then guess_environment; fi
  for environment in $environments; do
    complete_environment
    require_bridged_settings
  done
}

# counterpart var-file|settings-file ROOT FILE: the root's own version of a file that was given, or - if it needs none.
# It prints nothing for a file that Kerf did not see.
counterpart() {
  local row original own
  for row in $(rows "$1$TAB$2"); do
    fields "$row" original own
    if is_file "$3" "$original"; then
      say "$own"
      return 0
    fi
  done
}
