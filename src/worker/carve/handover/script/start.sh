#!/usr/bin/env bash
# Carries out a carve that Kerf planned. README.md, beside this file, explains each step.
# This script is the same in every bundle: addresses, paths and hashes are in manifest.tsv.
# It keeps to bash 3.2 and to tools that both macOS and Linux have.
set -euo pipefail
unset CDPATH

readonly TAB=$'\t' NEWLINE=$'\n'
bundle=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
here=$PWD

engine='' assume_yes='' allow_output_changes='' work=''
var_files=() old_backend=() new_backend=() skipped=' '
carve_id='' mode='' old_root='' new_root='' has_bridge='' one_workspace='' workspace_suffix='' variables_at_apply=''
# Set while the old root is patched and no state has let go of anything.
can_unpatch=''

usage() {
  cat <<'TEXT'
Usage, from the folder that was opened in Kerf:
  bash handover.sh --engine terraform|tofu [options]

  --yes                           Do not ask before each write.
  --var-file FILE                 Variables for both roots. May be repeated.
  --workspace-var-file NAME=FILE  Variables for one workspace only. May be repeated.
  --skip-workspace NAME           Leave this workspace's state as it is. May be repeated.
  --backend-config SETTING        KEY=VALUE or a file, as you give it to init. May be repeated.
                                  The new root gets it too, but keeps its own state location.
  --new-backend-config SETTING    The same for the new root only.
  --allow-output-changes          Go on even if an output gets another value.
  --work-dir FOLDER               Where backups and progress go. Default: .kerf-handover
TEXT
}

say() { printf '%s\n' "$@"; }
step() { printf '\n== %s\n' "$1"; }
# BSD sed stops at a byte that the locale does not know.
indent() { LC_ALL=C sed 's/^/    /' "$@"; }

# stop LINE...: ends the run. Never call it in a subshell, which it would end instead.
stop() {
  if [ -n "$can_unpatch" ]; then
    can_unpatch=''
    unpatch_old_root
  fi
  printf '\nSTOPPED: ' >&2
  say "$@" >&2
  exit 1
}

confirm() {
  local answer=''
  if [ -n "$assume_yes" ]; then return; fi
  printf '%s [y/N] ' "$1"
  read -r answer || true
  case $answer in
    y | Y | yes) ;;
    *) stop 'Not confirmed. Run the same command again to go on from here.' ;;
  esac
}

# record FILE TEXT: a write that an interruption cannot leave half done.
record() {
  say "$2" >"$1.partial"
  mv -f "$1.partial" "$1"
}

absolute() {
  case $1 in
    /*) say "$1" ;;
    *) say "$here/${1#./}" ;;
  esac
}

# An entry is WORKSPACE, a tab and the path. The workspace * stands for all of them.
add_var_file() { var_files+=("$1$TAB$(absolute "$2")"); }

# The engine runs in the root's folder, so a file needs its full path.
backend_option() {
  if [ -f "$1" ]; then say "-backend-config=$(absolute "$1")"; else say "-backend-config=$1"; fi
}

set_option() {
  case $1 in
    --engine) engine=$2 ;;
    --var-file) add_var_file '*' "$2" ;;
    --workspace-var-file)
      [[ $2 == ?*=?* ]] || stop '--workspace-var-file takes NAME=FILE.'
      add_var_file "${2%%=*}" "${2#*=}"
      ;;
    --skip-workspace) skipped="$skipped$2 " ;;
    --backend-config) old_backend+=("$(backend_option "$2")") ;;
    --new-backend-config) new_backend+=("$(backend_option "$2")") ;;
    --work-dir) work=$(absolute "$2") ;;
    *) stop "Unknown option $1. See --help." ;;
  esac
}

read_options() {
  while [ $# -gt 0 ]; do
    case $1 in
      --help | -h)
        usage
        exit 0
        ;;
      --yes) assume_yes=yes ;;
      --allow-output-changes) allow_output_changes=yes ;;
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

# rows KIND [FILE]: the rest of each tab-separated line that starts with KIND.
rows() { LC_ALL=C sed -n "s/^$1$TAB//p" "${2:-$bundle/manifest.tsv}"; }

read_manifest() {
  [ -f "$bundle/manifest.tsv" ] || stop 'manifest.tsv is not beside this script. Unpack the whole bundle.'
  carve_id=$(rows id)
  mode=$(rows mode)
  old_root=$(rows old-root)
  new_root=$(rows new-root)
  has_bridge=$(rows has-bridge)
  one_workspace=$(rows one-workspace)
  workspace_suffix=$(rows workspace-suffix)
  variables_at_apply=$(rows variables-at-apply)
  work=${work:-$here/.kerf-handover}/$carve_id
  scratch=$work/scratch
  stage=0
  if [ -f "$work/stage" ]; then stage=$(cat "$work/stage"); fi
}

# The folder holds copies of the state: only its owner can enter it, and git ignores it.
# It may lie in the old root, so no file in it has a name that a fileset is likely to list, such as *.json.
open_work_folder() {
  local owner
  (umask 077 && mkdir -p "$work")
  chmod 700 "$work"
  say '*' >"$work/.gitignore"
  if ! (set -o noclobber && say $$ >"$work/running") 2>/dev/null; then
    owner=$(cat "$work/running")
    if kill -0 "$owner" 2>/dev/null; then
      stop "Process $owner is carrying out this carve. If it is not, delete $work/running."
    fi
    say $$ >"$work/running"
  fi
  trap 'rm -rf "$scratch" "$work/running"' EXIT
  rm -rf "$scratch"
  mkdir "$scratch" "$scratch/query"
}
