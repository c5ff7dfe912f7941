# ---- Mends
# A settings file may have been mended since Kerf read it. Its counterparts and the bridges get the same change.

# Such a file counts as the version that it was made from. It is noted first, so an interruption leaves it known.
is_mended() { [ -f "$work/versions/mended" ] && [ -f "$1" ] && has_line "$(cat "$work/versions/mended")" "$(hash_of <"$1")$TAB$1"; }

# write_mended SOURCE PATH
write_mended() {
  say "$(hash_of <"$1")$TAB$2" >>"$work/versions/mended"
  write_file "$1" "$2" -
}

laid_out() { (cd "$scratch/query" && "$engine" fmt -no-color -) <"$1" 2>/dev/null; }

refuse_mend() {
  if [ "$stage" = 0 ]; then stop "$1" 'Undo that change, or open the folder in Kerf again and download the split again.'; fi
  stop "$1" 'Undo that change. Or roll back as README.md describes, open the folder in Kerf again, and download the split again.'
}

mended_bridge() { say "$scratch/bridge-$(say "$1" | hash_of)"; }

# Before the first write: works out each bridge, and stops at a mend that cannot be carried over.
plan_mends() {
  local row path version private='' root own hash
  for root in $new_roots; do
    for row in $(rows "settings-file$TAB$root"); do
      fields "$row" path own hash version
      if [ -n "$(rows "unmendable$TAB$own")" ] && [ -f "$path" ] && [ "$(hash_of <"$path")" != "$hash" ] &&
        { [ ! -e "$own" ] || is_version "$own" "$version"; }; then
        refuse_mend "${path#./} has changed since Kerf read it. ${own#./} cannot follow, because its settings share a line."
      fi
    done
  done
  for path in $(rows read-settings | LC_ALL=C cut -f 1); do
    if [ "$path" = - ]; then continue; fi
    if is_kept_out "$path" "${folders[0]}/any" || [ -n "$(filter_in "$(attributes_of "$(content_of "$path")")")" ]; then
      private=$private$path$NEWLINE
    fi
  done
  for row in $(rows mendable-bridge); do
    fields "$row" path version
    BUNDLE=$bundle BRIDGE=$path ENVIRONMENTS=$environments PRIVATE=$private LC_ALL=C awk -f "$bundle/mend.awk" \
      <"$bundle/manifest.tsv" >"$scratch/mended" || refuse_mend "$(cat "$scratch/mended")"
    if [ ! -s "$scratch/mended" ]; then
      cat "$bundle/$version"
    else
      laid_out "$scratch/mended" || refuse_mend "A settings file has changed since Kerf read it, and ${path#./} would not parse with that change."
    fi >"$(mended_bridge "$path")"
    if [ -s "$scratch/mended" ] && [ -e "$path" ] && ! is_version "$path" "$version"; then
      say "A settings file has changed since Kerf read it. You have edited ${path#./}, so make the same change there yourself."
    fi
  done
}

mend_bridges() {
  local row path version mended
  for row in $(rows mendable-bridge); do
    fields "$row" path version
    mended=$(mended_bridge "$path")
    if ! is_version "$path" "$version" || cmp -s "$mended" "$path"; then continue; fi
    say "A settings file has changed, so ${path#./} gets the same change."
    write_mended "$mended" "$path"
  done
}

# with_own_settings MENDED COUNTERPART NAMES: the first file, with the second one's lines for these settings.
with_own_settings() {
  NAMES=$NEWLINE$3$NEWLINE LC_ALL=C awk '
    FNR == 1 && index($0, "\357\273\277") == 1 { $0 = substr($0, 4) }
    { name = $0; sub(/^[ \t]*"?/, "", name); sub(/"?[ \t]*[=:].*/, "", name) }
    { is_own = name != "" && index(ENVIRON["NAMES"], "\n" name "\n") }
    FILENAME == ARGV[1] { if (is_own) own[names[++count] = name] = $0; next }
    !is_own { print; next }
    name in own { print own[name]; delete own[name] }
    END { for (at = 1; at <= count; at++) if (names[at] in own) print own[names[at]] }' "$2" "$1"
}

# A mend of one of the old root's settings files goes into its counterpart, unless that was edited too.
follow_mended_settings() {
  local row original own hash version last present
  for row in $(rows "settings-file$TAB$1"); do
    fields "$row" original own hash version
    last=$work/versions/settings-$(say "$own" | hash_of)
    if [ ! -f "$original" ] || ! is_version "$own" "$version"; then continue; fi
    if [ -f "$last" ] && is_mended "$own"; then hash=$(cat "$last"); fi
    present=$(hash_of <"$original")
    if [ "$present" = "$hash" ]; then continue; fi
    with_own_settings "$original" "$own" "$(rows "own-setting$TAB$own")$NEWLINE$LOCK_NAMES" >"$scratch/mended"
    if ! cmp -s "$scratch/mended" "$own"; then
      say "${original#./} has changed since Kerf read it, so ${own#./} gets the same change."
      write_mended "$scratch/mended" "$own"
    fi
    record "$last" "$present"
  done
}
