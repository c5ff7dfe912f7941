# Prints one bridge with the mends of the settings files, or nothing if there are none. Its input is manifest.tsv.
# If a mend in an environment of this run cannot be carried over, it prints why and fails. It never prints that value.
# From the script: BUNDLE, BRIDGE (its path), ENVIRONMENTS (of this run) and PRIVATE (files that git keeps so).

BEGIN { FS = "\t"; BLOCK = "-"; HIDDEN = "\"(sensitive)\""; bridge = ENVIRON["BRIDGE"] }

$1 == "environment" { environments[++environment_count] = $2; layers[$2] = BLOCK }
$1 == "environment-settings" { layers[$2] = layers[$2] FS $3 }
$1 == "selector" { selector = $2 }
$1 == "selector-key" { keys[$2] = $3 }
$1 == "setting-kind" { kinds[$2] = $3 }
$1 == "own-setting" { is_own[$3] = 1 }
$1 == "mendable-bridge" && $2 == bridge { generated = slurp(ENVIRON["BUNDLE"] "/" $3); producer = $4 }
$1 == "bridge-source" && $2 == bridge { sources[$3] = $4 }
$1 == "read-settings" {
  as_read = slurp(ENVIRON["BUNDLE"] "/" $3)
  texts[$2] = $2 == BLOCK || (getline ignored < $2) < 0 ? as_read : slurp($2)
  is_private[$2] = $4 == "private" || is_listed("PRIVATE", $2)
  parse("before", $2, as_read)
  parse("after", $2, texts[$2])
}

function is_listed(list, line) { return index("\n" ENVIRON[list] "\n", "\n" line "\n") }
function unquoted(word) { gsub(/"/, "", word); return word }

function slurp(path,   line, text) {
  close(path)
  while ((getline line < path) > 0) { sub(/\r$/, "", line); text = text line "\n" }
  close(path)
  return index(text, "\357\273\277") == 1 ? substr(text, 4) : text
}

# ---- Settings files. A value is its tokens, without comments.

function take(size,   token) { token = substr(unread, 1, size); unread = substr(unread, size + 1); return token }

function next_token(   word) {
  while (match(unread, /^([ \t]+|(#|\/\/)[^\n]*|\/\*([^*]|\*+[^*\/])*\*+\/)/)) take(RLENGTH)
  if (!match(unread, /^<<-?[A-Za-z0-9_]+\n/)) return take(match(unread, /^("([^"\\\n]|\\.)*"|[A-Za-z0-9_.-]+)/) ? RLENGTH : 1)
  word = substr(unread, 1, RLENGTH)
  gsub(/[<\n-]/, "", word)
  return take(match(unread, "\n[ \t]*" word "[ \t]*\n") ? RSTART + RLENGTH - 2 : length(unread))
}

function parse(time, file, text,   name, token, value, depth) {
  unread = text
  while ((name = unquoted(next_token())) != "") {
    if (name ~ /^[\n,{}]$/) continue
    token = next_token()
    depth = token == "{"
    value = depth ? "block" SUBSEP token : ""
    while ((token = next_token()) != "") {
      if (token == "\n" && value == "") continue
      if (!depth && token ~ /^[\n,}]$/) break
      depth += (token ~ /^[[{(]$/) - (token ~ /^[]})]$/)
      value = value (value == "" ? "" : SUBSEP) token
    }
    values[time, file, name] = value
    if (!(name in is_named)) names[++name_count] = name
    is_named[name] = 1
  }
}

# The layer whose value counts, if any.
function holder_of(time, environment, name,   files, at) {
  for (at = split(layers[environment], files, FS); at > 0; at--) if ((time, files[at], name) in values) return files[at]
  return ""
}

function value_in(time, file, name) { return file == "" ? "" : values[time, file, name] }

# Given one character, the awk of macOS would split at line ends too.
function split_tokens(value, tokens) { return split(value, tokens, "[" SUBSEP "]") }

function tokens_of(value, tokens) { gsub(SUBSEP "[\n,]", "", value); return split_tokens(value, tokens) }

# The bridge reads a hidden value from its file, so any other text will do in its place.
function is_same(before, after,   old, new, at) {
  if ((at = tokens_of(before, old)) != tokens_of(after, new)) return 0
  for (; at > 0; at--) if (old[at] "" != new[at] "" && !(old[at] == HIDDEN && new[at] ~ /^("|<<)/)) return 0
  return 1
}

# ---- What the bridge gets

function refuse(reason) { if (refusal == "") refusal = reason }

function may_hold_secret(value) {
  return value ~ /:[^"]*@|[?&;][A-Za-z0-9_.-]+=|-----BEGIN|gh[pousr]_|github_pat_|glpat-|xox.-|eyJ|AIza|hv[sb]\.|atlasv1/ ||
    tolower(value) ~ "(pass|secret|token|_key|credential|auth)[a-z0-9_\"-]*" SUBSEP "?[=:]"
}

function reading(file, key,   text, pattern) {
  text = "\n" texts[file]
  gsub(/#[^\n]*/, "", text)
  if (file == BLOCK || key !~ /^[A-Za-z0-9_-]+$/ || gsub("[^A-Za-z0-9_]" key "\"?[ \t]*[=:]", "", text) != 1)
    refuse("it is private, and terraform_remote_state could not read it from that file")
  pattern = "(?m)^[^#\\\\n]*?\\\\b" key "\\\"?\\\\s*[=:]\\\\s*(\\\"(?:[^\\\"\\\\\\\\]|\\\\\\\\.)*\\\")"
  return "jsondecode(regex(\"" pattern "\", file(" sources[file] "))[0])"
}

function is_template(token, is_verbatim) {
  if (!is_verbatim) gsub(/\$\$[{]|%%[{]/, "", token)
  return token ~ /[$%][{]/
}

function expression(name, value, file,   tokens, count, at, token, is_hidden, text, reads) {
  is_hidden = is_private[file] || !(name in kinds) || may_hold_secret(value)
  count = split_tokens(value, tokens)
  for (at = 1; at <= count; at++) {
    token = tokens[at]
    if (is_template(token, is_hidden || file ~ /\.json$/)) refuse("it is not a plain value")
    if (tokens[at + 1] !~ /^[=:]$/ && token ~ /^"./ && token != "\"\"") {
      if (kind_of(name) == "file" && token !~ /^"[\/~]/) refuse("it is a relative path, which differs for each root")
      if (is_hidden || token == HIDDEN) {
        token = reading(file, at == 1 ? name : tokens[at - 1] ~ /^[=:]$/ ? unquoted(tokens[at - 2]) : "")
        reads = 1
      }
    } else if (tokens[at + 1] !~ /^[=:]$/ && token !~ /^(true|false|null|""|[][{},=:\n])$/) {
      if (token !~ /^[0-9.]+$/ || !(name in kinds)) refuse("it is not a plain value")
    }
    text = text (at > 1 && token != "\n" ? " " : "") token
  }
  # The files of other environments need not be there.
  return reads && environment_count > 1 ? "try(" text ", null)" : text
}

# Looking a name up would add it.
function kind_of(name) { return name in kinds ? kinds[name] : "" }

function mended(name, value, file) {
  if (kind_of(name) == "location" || name in is_own) refuse("each root has a value of its own, or its state lies there")
  if (kind_of(name) != "workspaces") return value == "" ? "null" : expression(name, value, file)
  if (value == "") value = "\"terraform.tfstate.d\""
  else if (value !~ /^"[^\/]/ || value ~ /\.\./ || expression(name, value, file) != value) refuse("it says where states lie")
  return "\"" producer "/" substr(value, 2)
}

# ---- The bridge, as Kerf laid it out

# The value of one item of an object's lines. What stands around the item goes to head and tail.
function cut(text, indent, key,   lines, count, at, line, rest, part, value) {
  head = tail = ""
  count = split(text, lines, "\n") - 1
  for (at = 1; at <= count; at++) {
    line = lines[at]
    rest = substr(line, length(indent key) + 1)
    if (part == 1 && (line == "" || line ~ "^" indent "[^] })]")) part = 2
    if (!part && index(line, indent key) == 1 && sub(/^ *= /, "", rest)) { part = 1; value = rest }
    else if (part == 1) value = value "\n" line
    else if (part) tail = tail line "\n"
    else head = head line "\n"
  }
  return part ? value : "null"
}

function present_value(name, environment,   value, end) {
  value = cut(config, "    ", name)
  end = length(value) - length("    }[" selector "]")
  if (value !~ /^[{]\n/ || substr(value, end + 1) != "    }[" selector "]") return value
  return cut(substr(value, 3, end - 2), "      ", keys[environment])
}

function stop(name, file) {
  print name " in " substr(file, 3) " has changed since Kerf read it. The terraform_remote_state blocks cannot follow, because " refusal "."
  exit 1
}

function carry(name,   at, environment, old, new, before, after, value, first, differs, members, changed) {
  for (at = 1; at <= environment_count; at++) {
    environment = environments[at]
    before = value_in("before", old = holder_of("before", environment, name), name)
    after = value_in("after", new = holder_of("after", environment, name), name)
    value = present_value(name, environment)
    if (!is_same(before, after) || (old != new && index(before, HIDDEN))) {
      refusal = ""
      after = mended(name, after, new)
      if (new == "" || new == BLOCK) new = old
      if (refusal == "") { value = after; changed = new }
      else if (is_listed("ENVIRONMENTS", environment) || is_listed("ENVIRONMENTS", "-")) stop(name, new)
    }
    if (at == 1) first = value
    if (value "" != first "") differs = 1
    members = members "      " keys[environment] " = " value "\n"
  }
  if (changed == "") return 0
  refusal = "they do not tell the environments apart"
  if (differs && !index(generated, "}[" selector "]")) stop(name, changed)
  value = differs ? "{\n" members "    }[" selector "]" : first
  cut(config, "    ", name)
  config = head (value == "null" ? "" : "    " name " = " value "\n") tail
  return 1
}

END {
  sub(/\n  config = [{][}]\n/, "\n  config = {\n  }\n", generated)
  start = index(generated, "\n  config = {\n") + length("\n  config = {\n")
  size = index(substr(generated, start - 1), "\n  }\n}\n") - 1
  config = substr(generated, start, size)
  for (number = 1; number <= name_count; number++) if (kind_of(names[number]) != "lock") changes += carry(names[number])
  if (changes) printf "%s", substr(generated, 1, start - 1) config substr(generated, start + size)
}
