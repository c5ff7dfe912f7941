# ---- The rehearsal
# It takes the same steps in a copy of the opened folder, where an override file gives each root a local backend and
# points each bridge at a local file. It only plans: the outputs that one root hands to the next come from its plan.

readonly OVERRIDE=zzzz_kerf_rehearsal_override.tf COPIES=.terraform/rehearsal
copy='' real_data='' has_rehearsed=''

# For paths that leave the opened folder: whatever lies beside it is linked, so that they lead to the same files.
link_surroundings() {
  local real=$here copied=$copy levels entry
  for ((levels = $(rows levels-above); levels > 0; levels--)); do
    if [ "$copied" = "$scratch/copy" ]; then return 0; fi
    real=$real/.. copied=${copied%/*}
    set +o noglob
    for entry in "$real"/* "$real"/.[!.]*; do
      if [ -e "$entry" ] && [ ! -e "$copied/${entry##*/}" ]; then ln -s "$entry" "$copied/${entry##*/}"; fi
    done
    set -o noglob
  done
}

# make_own PATH: a write in the copy must not pass through a link to the real files.
make_own() {
  local name path=. target
  for name in ${1//\//$NEWLINE}; do
    path=$path/$name
    if [ ! -L "$path" ] || [ ! -d "$path" ]; then continue; fi
    target=$(cd "$path" && pwd -P)
    if [[ $target == "$(pwd -P)"/* ]]; then continue; fi
    rm "$path"
    mkdir "$path"
    copy_folder "$target" "$path"
  done
}

# copy_folder FROM TO: what cannot be read is left out, and shows in a plan if it is needed.
copy_folder() {
  local own link
  own=$(say "./${work#"$here"/}" | LC_ALL=C sed 's/[][*?\\]/\\&/g')
  { (cd "$1" && tar -cf - --exclude .git --exclude .terraform --exclude .terragrunt-cache --exclude .kerf-handover \
    --exclude "$own" . 2>/dev/null) || true; } | (cd "$2" && tar -xpf -) 2>"$scratch/log" ||
    stop "The opened folder could not be copied: $(tail -n 2 "$scratch/log")"
  find "$2" -type l >"$scratch/links"
  while IFS='' read -r link; do
    if [ ! -e "$link" ] && [ -e "$1${link#"$2"}" ]; then ln -sfn "$1${link#"$2"}" "$link"; fi
  done <"$scratch/links"
}

enter_copy() {
  local path
  copy=$scratch/copy$here real_data=$(data_path_of 0)
  mkdir -p "$copy"
  link_surroundings
  copy_folder "$here" "$copy"
  cd "$copy"
  rehearsing=yes
  for path in "${folders[@]}" $({ rows change | cut -f 2 && rows copy | cut -f 3; } | LC_ALL=C sed 's|/[^/]*$||' | LC_ALL=C sort -u); do
    make_own "$path"
  done
}

leave_copy() {
  cd "$here"
  rehearsing=''
  read_stage
  remove_folder "$scratch/copy"
}

# The old root reads the new ones only once it is patched.
bridges_of() { if [ "$1" != 0 ] || [ "$stage" = $PATCHED ]; then rows "bridge$TAB$1"; fi; }

override_for() {
  local row name
  say 'terraform {' '  backend "local" {' "    path = \"$COPIES/default/terraform.tfstate\"" \
    "    workspace_dir = \"$COPIES\"" '  }' '}'
  for row in $(bridges_of "$1"); do
    fields "$row" name
    say "data \"terraform_remote_state\" \"$name\" {" '  backend = "local"' '  workspace = "default"' \
      "  config = { path = \"$COPIES/$name.read\" }" '}'
  done
}

has_same_data_folder() { [ "$(data_folder_of 0)" = "${given_data_folder:-.terraform}" ]; }

# Providers are large, so all copies use those that the old root has installed.
init_copy() {
  local data folder=${folders[$1]}
  data=$(data_path_of "$1")
  remove_folder "$data"
  mkdir -p "$data"
  if [ -d "$real_data/providers" ]; then ln -s "$real_data/providers" "$data/providers"; fi
  if [ "$1" != 0 ]; then
    seed_root "$1"
  else
    copy_modules "$real_data" "${given_data_folder:-.terraform}" "$data" "$(data_folder_of 0)"
  fi
  # init would offer to migrate these, and would write through a link.
  rm -rf "$folder/terraform.tfstate" "$folder/terraform.tfstate.d"
  if [ -L "$folder/$LOCK_FILE" ]; then write_file "$folder/$LOCK_FILE" "$folder/$LOCK_FILE" -; fi
  must "$1" init
  touch "$scratch/backends/copy-$1"
}

# connect_copy ROOT: lays out its part of the present state, and the outputs of the roots that it reads.
connect_copy() {
  local copies=${folders[$1]}/$COPIES row name producer
  override_for "$1" >"${folders[$1]}/$OVERRIDE"
  [ -f "$scratch/backends/copy-$1" ] || init_copy "$1"
  mkdir -p "$copies/$workspace"
  if [ -z "$(rows encrypted)$(exported TF_ENCRYPTION)" ]; then
    copied_state "$1" >"$copies/$workspace/terraform.tfstate"
  else
    # Such a root would refuse a plain file, and a push encrypts it.
    rm -f "$copies/$workspace/terraform.tfstate"
    copied_state "$1" >"$scratch/plain"
    must "$1" 'state push' "$scratch/plain"
  fi
  for row in $(bridges_of "$1"); do
    fields "$row" name producer
    if [ -s "$slot/$producer.outputs" ]; then cat "$slot/$producer.outputs"; else copied_state "$producer"; fi \
      >"$copies/$name.read"
  done
}

copied_state() { if [ "$1" = 0 ]; then cat "$slot/0.tfstate"; else fact 0 "state$TAB$1"; fi; }

save_copy_outputs() {
  # What would be replaced only in the copy has no known attributes in the plan, but has them in the state.
  if [ "$1" = 0 ] && [ -s "$slot/displaced" ]; then plan 0 -refresh-only; fi
  rows state "$slot/answer" >"$slot/$1.outputs"
  if [ "$1" != 0 ]; then cat "$slot/answer" >"$slot/$1.facts"; fi
}

# A value made from the root's full path differs in the copy. The real run plans the root where it is.
note_displaced() {
  if [ ! -s "$slot/changes" ] || { [ -z "$(rows depends-on-place)" ] && has_same_data_folder; }; then return 0; fi
  say 'The old root names its own full path, or paths outside the opened folder. In the copy it would:'
  indent "$slot/changes"
  remind 'The rehearsal left out changes that may come from the copy being in another folder. A real run checks them first.'
  mv -f "$slot/changes" "$slot/displaced"
  : >"$slot/changes"
}

# A run that has begun to write was rehearsed, unless its states or its options are others now.
rehearse() {
  local key
  key=$(say "$engine" "$states" ${options[@]+"${options[@]}"} | hash_of)
  if [ "$rehearsal" = none ]; then return 0; fi
  if [ "$rehearsal" = first ] && [ "$stage" -gt 0 ] && [ "$(cat "$work/rehearsed" 2>/dev/null)" = "$key" ]; then return 0; fi
  heading 'Rehearse on local copies'
  if [ -z "$(each_whole_state say whole)" ]; then
    say 'Every state has already forgotten what leaves.'
    return 0
  fi
  enter_copy
  if [ -n "$is_writing" ]; then write_stage "$stage" 'do'; fi
  if [ "$stage" = $PATCHED ]; then unpatch_old_root; fi
  take_steps
  leave_copy
  has_rehearsed=yes
  record "$work/rehearsed" "$key"
  say 'The rehearsal passed: no plan creates, changes or destroys an object.'
}
