# ---- Files
# The files go through four stages: 0 as Kerf read them, 1 with the new root, 2 with the bridge outputs,
# 3 with the old root patched. A "file" row has the SHA-256 at each stage (- if absent), the path, and
# the file of the old root that it is made from (- if none).

hash_of() {
  local line
  if [ ! -e "$1" ]; then
    line=-
  elif command -v sha256sum >/dev/null; then
    line=$(sha256sum <"$1")
  else
    line=$(shasum -a 256 <"$1")
  fi
  say "${line%% *}"
}

# init rewrites lock files, and this script adds to the new root's .gitignore, so their content proves nothing.
is_rewritten() { [ "${1##*/}" = .terraform.lock.hcl ] || [ "$1" = "$new_root/.gitignore" ]; }

check_bundle() {
  local hash path
  [ "$(tail -n 1 "$bundle/manifest.tsv")" = "end$TAB$(LC_ALL=C sed '$d' "$bundle/manifest.tsv" | hash_of /dev/stdin)" ] ||
    stop 'manifest.tsv is not as Kerf wrote it. Download the carve again.'
  while IFS=$TAB read -r hash path; do
    [ "$(hash_of "$bundle/$path")" = "$hash" ] || stop "$path is not as Kerf wrote it. Download the carve again."
  done < <(rows bundled)
}

# A stage that was interrupted has some of its files and some of the stage before.
check_files() {
  local row actual known=$NEWLINE faults='' folder path
  [ -d "$old_root" ] || stop "There is no $old_root here. Run this from the folder that was opened in Kerf."
  while IFS=$TAB read -r -a row; do
    path=${row[4]}
    known=$known$path$NEWLINE
    if is_rewritten "$path"; then continue; fi
    actual=$(hash_of "$path")
    if [ -L "$path" ] && [ "${row[0]}" != "${row[3]}" ]; then
      faults="$faults$NEWLINE    a symbolic link, which cannot be patched: $path"
    elif [ "$actual" != "${row[stage]}" ] && [ "$actual" != "${row[stage > 0 ? stage - 1 : 0]}" ]; then
      if [ "$actual" = - ]; then actual=missing; else actual=changed; fi
      faults="$faults$NEWLINE    $actual: $path"
    fi
  done < <(rows file)
  known=$known$(rows carry | LC_ALL=C cut -f 2)$NEWLINE
  while IFS= read -r folder; do
    for path in "$folder"/*.{tf,tofu,auto.tfvars}{,.json} "$folder"/terraform.tfvars{,.json}; do
      if [ -f "$path" ] && [[ $known != *"$NEWLINE$path$NEWLINE"* ]]; then
        faults="$faults$NEWLINE    not seen by Kerf (new, or a symbolic link): $path"
      fi
    done
  done < <(rows folder)
  if [ -n "$faults" ] && [ "$stage" = 0 ]; then
    stop "The files are not the ones that Kerf read:$faults" \
      'Run this from the folder that was opened, with no patch applied. If the code has moved on, carve it again.' \
      'A browser does not see symbolic links. The kerf command does.'
  elif [ -n "$faults" ]; then
    stop "The files are not as the last run left them:$faults" \
      "Undo those edits. If you took the way back in README.md, move $work away to start afresh."
  fi
  if [ "$stage" = 0 ] && [ -e "$new_root" ] && [ -n "$(ls -A "$new_root")" ]; then
    stop "$new_root is not empty. Choose another path for the new root."
  fi
}

# write_file HASH PATH MODEL: the new content takes the permissions of the file it replaces or is made from.
write_file() {
  local partial=${2%/*}/.kerf-partial source
  mkdir -p "${2%/*}"
  rm -f "$partial"
  if [ -f "$2" ]; then cp -p "$2" "$partial"; elif [ -f "$3" ]; then cp -p "$3" "$partial"; fi
  for source in "$bundle/files/$1" "$work/replaced/$1"; do
    if [ -f "$source" ]; then
      if [ -f "$partial" ]; then chmod u+w "$partial"; fi
      cat "$source" >"$partial"
      break
    fi
  done
  is_rewritten "$2" || [ "$(hash_of "$partial")" = "$1" ] || stop "$2 could not be written as Kerf planned it."
  mv -f "$partial" "$2"
}

# write_files FROM TO: brings every file that differs between two stages to the second.
write_files() {
  local row wanted path actual
  mkdir -p "$work/replaced"
  while IFS=$TAB read -r -a row; do
    wanted=${row[$2]} path=${row[4]}
    if [ "$wanted" = "${row[$1]}" ]; then continue; fi
    actual=$(hash_of "$path")
    if [ "$actual" = "$wanted" ] || { [ "$actual" != - ] && is_rewritten "$path"; }; then continue; fi
    [ "$actual" = "${row[$1]}" ] || stop "$path was edited while this script ran. Undo the edit."
    if [ "$actual" != - ]; then cp -pf "$path" "$work/replaced/$actual"; fi
    if [ "$wanted" = - ]; then
      rm -f "$path"
      rmdir -p "${path%/*}" 2>/dev/null || true
    else
      write_file "$wanted" "$path" "${row[5]}"
    fi
  done < <(rows file)
}

# reach_stage STAGE QUESTION: asks, if the stage changes any file, and writes it.
reach_stage() {
  local row listing='' verb
  if [ "$stage" -ge "$1" ]; then return; fi
  while IFS=$TAB read -r -a row; do
    case ${row[$1 - 1]}:${row[$1]} in
      "${row[$1]}:${row[$1]}") continue ;;
      -:*) verb=create ;;
      *:-) verb=delete ;;
      *) verb=change ;;
    esac
    listing="$listing    $verb ${row[4]#./}$NEWLINE"
  done < <(rows file)
  if [ -n "$listing" ]; then
    printf '%s' "$listing"
    confirm "$2"
  fi
  record "$work/stage" "$1"
  stage=$1
  write_files $(($1 - 1)) "$1"
}

unpatch_old_root() {
  write_files 3 2
  record "$work/stage" 2
  run old init >"$scratch/log" 2>&1 || say "Run $engine init in the old root before you use it."
  say '' 'The last patch was taken off the old root again. Its state still holds every object.'
}

# A resource whose file is missing would be made anew. Such files may be secret, so the bundle lacks them.
carry_written_files() {
  local from to
  while IFS=$TAB read -r from to; do
    if [ -f "$from" ] && [ ! -e "$to" ]; then
      mkdir -p "${to%/*}"
      cp -pf "$from" "${to%/*}/.kerf-partial"
      mv -f "${to%/*}/.kerf-partial" "$to"
      say "    copied ${from#./} to ${to#./}"
    fi
  done < <(rows carry)
}

is_ignored() { git check-ignore -q -- "$1" 2>/dev/null; }

ignore_in_new_root() {
  if is_ignored "$new_root/$1"; then return; fi
  # A copied file may end within its last rule.
  if [ -n "$(tail -c 1 "$new_root/.gitignore" 2>/dev/null)" ]; then say '' >>"$new_root/.gitignore"; fi
  say "$2" >>"$new_root/.gitignore"
  say "    git now ignores $2 in ${new_root#./}"
}

# The rules that keep the old root's state and secrets out of git may not reach the new folder.
keep_new_root_private() {
  local from to
  git rev-parse --is-inside-work-tree >/dev/null 2>&1 || return 0
  ignore_in_new_root .terraform/terraform.tfstate .terraform/
  ignore_in_new_root terraform.tfstate '*.tfstate'
  ignore_in_new_root terraform.tfstate.backup '*.tfstate.*'
  while IFS=$TAB read -r from to; do
    if [ "$from" != - ] && [[ $to == "$new_root"/* ]] && is_ignored "$from"; then
      to=${to#"$new_root"/}
      ignore_in_new_root "$to" "/$(say "$to" | LC_ALL=C sed 's/[][*?\\ ]/\\&/g')"
    fi
  done < <(rows carry && rows file | LC_ALL=C awk -F "$TAB" '{ print $6 FS $5 }')
}
