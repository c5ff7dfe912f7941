# ---- Files
# The code goes through stages: 0 as Kerf read it, 1 with the new roots, 2 with the old root's bridge outputs, 3 with
# other roots reading the new ones, and 4 with the old root patched. The bundle lacks whatever only stays behind, so
# the versions of a changed file are made here, from the file itself.

readonly NEW_ROOTS=1 BRIDGED=2 PATCHED=4 GUARD=kerf-unfinished.tf
# is_writing is set while the files of the stage are partly written.
stage=0 is_writing=''

read_stage() {
  stage=0 is_writing=''
  if [ -f "$work/stage" ]; then fields "$(cat "$work/stage")" stage is_writing; fi
}

set_stage() {
  [ -n "$rehearsing" ] || record "$work/stage" "$1$TAB$2"
  stage=$1 is_writing=$2
}

# print_range OFFSET:LENGTH: of the caller's text.
print_range() {
  local offset=${1%:*} length=${1#*:}
  printf '%s' "${text:offset:length}"
}

# bytes_of FILE RANGES: the ranges have commas between.
bytes_of() (
  LC_ALL=C text=''
  IFS='' read -r -d '' text <"$1" || true
  for range in ${2//,/$NEWLINE}; do print_range "$range"; done
)

# apply_edits FILE EDITS
apply_edits() (
  LC_ALL=C text=''
  IFS='' read -r -d '' text <"$1" || true
  while IFS='' read -r line; do
    case $line in
      'keep '*) print_range "${line#keep }" || exit ;;
      'add '*) printf '%b' "${line#add }" || exit ;;
    esac
  done <"$2"
)

size_of() { say $(($(wc -c <"$1"))); }

# A hash would let a secret be guessed, so that of a file with secrets covers only the given ranges.
is_as_read() {
  local hash=$2 size=$3 ranges=$4
  if [ "$size" = - ]; then
    [ "$(hash_of <"$1")" = "$hash" ]
  else
    [ "$(size_of "$1")" = "$size" ] && [ "$(bytes_of "$1" "$ranges" | hash_of)" = "$hash" ]
  fi
}

# A version is in the bundle, in the work folder, or - for a file that is not there.
version_file() { if [[ $1 == files/* ]]; then say "$bundle/$1"; else say "$work/$1"; fi; }
is_version() { if [ "$2" = - ]; then [ ! -e "$1" ]; else cmp -s "$1" "$(version_file "$2")" || is_mended "$1"; fi; }

make_versions() {
  local row version source edits size
  rm -rf "$work/versions"
  mkdir "$work/versions"
  for row in $(rows original); do
    fields "$row" version source
    cp -p "$source" "$work/$version"
  done
  for row in $(rows edited); do
    fields "$row" version source edits size
    apply_edits "$(version_file "$source")" "$bundle/$edits" >"$work/$version" || exit
    [ "$(size_of "$work/$version")" = "$size" ] || stop "$edits could not be applied as Kerf planned it."
  done
}

fault() { faults="$faults$NEWLINE    $1: $2"; }
fault_in() { if [ -e "$1" ]; then fault changed "$1"; else fault missing "$1"; fi; }

# A new root's files are yours to mend once they are written. Its plans are judged all the same.
check_changed_files() {
  local row at path before after next
  for row in $(rows change); do
    fields "$row" at path before after next
    known=$known$path$NEWLINE
    if [ "$at" = $NEW_ROOTS ]; then continue; fi
    if [ -L "$path" ]; then
      fault 'a symbolic link, which cannot be patched' "$path"
    elif [ "$at" -gt "$stage" ]; then
      if [ "$before" = - ] && [ -e "$path" ]; then fault 'in the way of a new file' "$path"; fi
    else
      changed=$changed$path$NEWLINE
      [ "$next" -le "$stage" ] || is_version "$path" "$after" ||
        { [ "$at" = "$stage" ] && [ -n "$is_writing" ] && is_version "$path" "$before"; } || fault_in "$path"
    fi
  done
}

check_read_files() {
  local row path hash size ranges folder
  for row in $(rows file); do
    fields "$row" path hash size ranges
    known=$known$path$NEWLINE
    has_line "$changed" "$path" || { [ -f "$path" ] && is_as_read "$path" "$hash" "$size" "$ranges"; } ||
      fault_in "$path"
  done
  for folder in $(rows folder); do
    set +o noglob
    for path in "$folder"/*.{tf,tofu,auto.tfvars}{,.json} "$folder"/terraform.tfvars{,.json}; do
      if [ -f "$path" ] && [ "${path##*/}" != $GUARD ] && ! has_line "$known" "$path"; then
        fault 'not seen by Kerf (new, or a symbolic link)' "$path"
      fi
    done
    set -o noglob
  done
}

check_files() {
  local known='' changed='' faults='' row path root
  check_changed_files
  check_read_files
  for row in $(rows "copy${TAB}needed"); do
    fields "$row" path
    [ "$stage" -gt 0 ] || [ -f "$path" ] || fault missing "$path"
  done
  for root in $new_roots; do
    path=${folders[root]}
    if [ "$stage" = 0 ] && [ -e "$path" ] && [ -n "$(ls -A "$path")" ]; then
      stop "$path is not empty. Choose another folder for the new root in Kerf."
    fi
    [ -d "$path" ] || [ "$stage" = 0 ] || [ -n "$is_writing" ] || fault missing "$path"
  done
  if [ -n "$faults" ] && [ "$stage" = 0 ]; then
    stop "The files are not the ones that Kerf read:$faults" \
      'Run this from the folder that was opened, with no patch applied. If the code has moved on, download the split again.' \
      'A browser does not see symbolic links. The kerf command does.'
  elif [ -n "$faults" ]; then
    stop "The files are not as the last run left them:$faults" \
      "Undo those edits. If you rolled back as README.md describes, move $work away to start afresh."
  fi
}

# write_file SOURCE PATH MODEL: the new content takes the permissions of the file it replaces or is made from.
write_file() {
  local partial=${2%/*}/.kerf-partial
  mkdir -p "${2%/*}"
  rm -f "$partial"
  if [ -f "$2" ]; then cp -p "$2" "$partial"; elif [ -f "$3" ]; then cp -p "$3" "$partial"; fi
  if [ -f "$partial" ]; then chmod u+w "$partial"; fi
  if ! cat "$1" >"$partial" || ! cmp -s "$1" "$partial"; then
    rm -f "$partial"
    stop "$2 could not be written."
  fi
  mv -f "$partial" "$2"
}

# change_file PATH FROM TO MODEL
change_file() {
  if is_version "$1" "$3"; then return 0; fi
  is_version "$1" "$2" || stop "$1 was edited while this script ran. Undo the edit."
  if [ "$3" = - ]; then rm -f "$1"; else write_file "$(version_file "$3")" "$1" "$4"; fi
}

# Files that a resource wrote are among the copies. They may not be there yet.
copy_files() {
  local row from to
  for row in $(rows copy); do
    fields "${row#*"$TAB"}" from to
    if [ -f "$from" ] && [ ! -e "$to" ]; then write_file "$from" "$to" "$from"; fi
  done
}

# write_stage STAGE do|undo: no root can be planned while its files are partly written, since half a patch could destroy.
write_stage() {
  local row folder path before after next model
  set_stage "$1" writing
  for folder in $(rows "guard$TAB$1"); do write_file "$bundle/unfinished.hcl" "$folder/$GUARD" -; done
  if [ "$2$rehearsing" = 'do' ]; then match_git_rules "$1"; fi
  for row in $(rows "change$TAB$1"); do
    fields "$row" path before after next model
    if [ "$2" = undo ]; then
      change_file "$path" "$after" "$before" "$(version_file "$before")"
    elif [ "$1" != $NEW_ROOTS ] || [ ! -e "$path" ]; then
      change_file "$path" "$before" "$after" "$model"
    fi
  done
  if [ "$1" = $NEW_ROOTS ]; then copy_files; fi
  if [ "$2$rehearsing" = 'do' ]; then mend_bridges; fi
  for folder in $(rows "guard$TAB$1"); do rm -f "$folder/$GUARD"; done
  if [ "$2" = undo ]; then set_stage $(($1 - 1)) ''; else set_stage "$1" ''; fi
}

list_changes() {
  local row path before after from verb
  for row in $(rows "change$TAB$1"); do
    fields "$row" path before after
    if [ "$before" = - ]; then verb=create; elif [ "$after" = - ]; then verb=delete; else verb=change; fi
    say "    $verb ${path#./}"
  done
  if [ "$1" != $NEW_ROOTS ]; then return 0; fi
  for row in $(rows copy); do
    fields "${row#*"$TAB"}" from path
    if [ -f "$from" ]; then say "    copy ${from#./} to ${path#./}"; fi
  done
}

unpatch_old_root() {
  write_stage $PATCHED undo
  forget_inits 0
}
