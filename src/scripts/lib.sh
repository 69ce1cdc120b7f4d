# shellcheck shell=bash
# What the scripts share: finding Java and Maven, building, and installing what is missing.
# All messages go to standard error, and everything that is not a Debian package goes under .tools/.

ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)
TOOLS=$ROOT/.tools
AGENT_JAR=$ROOT/agent/target/gpupass.jar
DEMO_JAR=$ROOT/demo-app/target/gpupass-demo.jar
DEBIAN_LAVAPIPE=(mesa-vulkan-drivers libvulkan1)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
die() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }

# debian_install PACKAGE...: installs those that are missing. If it cannot, it fails and leaves the command
# that would in INSTALL_COMMAND.
debian_install() {
  local package missing=() root=(env)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  INSTALL_COMMAND=
  ((${#missing[@]})) || return 0
  INSTALL_COMMAND="sudo sh -c 'apt-get update && apt-get install -y ${missing[*]}'"
  has apt-get || return 1
  if [[ $(id -u) != 0 ]]; then
    # sudo can ask for a password only on a terminal.
    has sudo && { sudo -n true 2>/dev/null || [[ -t 0 ]]; } || return 1
    root=(sudo env)
  fi
  say "installing with apt-get: ${missing[*]}"
  # One unreachable source fails the update, though the others may well have the packages.
  "${root[@]}" apt-get update -qq >&2 || true
  "${root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2
}

# debian_require WHAT PACKAGE...: the same, but ends the script with the command to run.
debian_require() {
  local what=$1
  shift
  debian_install "$@" || die "cannot install $what. On Debian, run: $INSTALL_COMMAND"
}

# The marker holds the prefix: an environment is whole only once it is written, and only where it was made.
conda_ready() { [[ -f $1/.complete && $(<"$1/.complete") == "$1" ]]; }

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# conda_install NAME PACKAGE...: makes the environment .tools/NAME, unless it is there.
conda_install() {
  local prefix=$TOOLS/$1 client
  shift
  conda_ready "$prefix" && return 0
  client=$(conda_client) || return 1
  say "installing from conda-forge into $prefix: $*"
  rm -rf "$prefix"
  mkdir -p "$TOOLS" && "$client" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 &&
    printf '%s\n' "$prefix" >"$prefix/.complete"
}

# conda_require NAME PACKAGE...: the same, but ends the script with what to do.
conda_require() {
  conda_install "$@" && return 0
  shift
  conda_client >/dev/null || die "conda-forge has what is missing ($*). Install micromamba, mamba or conda, and run this again."
  die "could not install $* from conda-forge"
}

# java_major JAVA: prints 8, 17, 25 and so on, or 0 if that is no Java.
java_major() {
  local pattern='version "(1\.)?([0-9]+)'
  if [[ $("$1" -version 2>&1) =~ $pattern ]]; then echo "${BASH_REMATCH[2]}"; else echo 0; fi
}

# Sets JAVA to the launcher that Maven uses.
require_jdk() {
  local bin=${JAVA_HOME:+$JAVA_HOME/bin/}
  JAVA=${bin}java
  [[ -n $bin ]] || has javac || debian_require "a JDK" default-jdk-headless
  has "${bin}javac" && (($(java_major "$JAVA") >= 17)) && return 0
  die "$JAVA is not a JDK of version 17 or later. Set JAVA_HOME to one."
}

require_maven() { has mvn || debian_require Maven maven; }

maven() {
  require_maven
  (cd "$ROOT" && mvn -B "$@")
}

# Builds the agent and the demo, unless both jars are newer than all that they are made from.
build_jars() {
  local jar log sources=("$ROOT"/{pom.xml,logback.xml} "$ROOT"/{agent,demo-app}/{pom.xml,src/main})
  require_jdk
  for jar in "$AGENT_JAR" "$DEMO_JAR"; do
    if [[ ! -f $jar || -n $(find "${sources[@]}" -newer "$jar" 2>/dev/null) ]]; then
      require_maven
      say "building the agent and the demo"
      log=$(maven -q -Dmaven.test.skip -pl agent,demo-app -am package 2>&1) || die "the build failed:"$'\n'"$log"
      touch "$AGENT_JAR" "$DEMO_JAR"
      return
    fi
  done
}

# Leaves the device's name, or why there is none, in VULKAN_PROBE.
vulkan_works() { VULKAN_PROBE=$("$JAVA" -cp "$DEMO_JAR" io.gpupass.demo.vulkan.Probe 2>/dev/null); }

# Adds a driver without hiding others: a GPU that lacked only the loader still wins.
use_conda_lavapipe() {
  local manifests=("$1"/share/vulkan/icd.d/lvp_icd.*.json)
  export LD_LIBRARY_PATH=$1/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} VK_ADD_DRIVER_FILES=${manifests[0]}
}

# After build_jars: makes sure that Java programs started from here find a Vulkan device.
require_vulkan() {
  vulkan_works && return 0
  local chosen=${VK_DRIVER_FILES:-${VK_ICD_FILENAMES:-}}
  [[ -z $chosen ]] || die "$VULKAN_PROBE. VK_DRIVER_FILES or VK_ICD_FILENAMES allows only $chosen: correct or unset it."
  if ! conda_ready "$TOOLS/lavapipe"; then
    say "no Vulkan device found, so Mesa's software driver lavapipe will stand in for a GPU"
    debian_install "${DEBIAN_LAVAPIPE[@]}" && vulkan_works && return 0
    conda_install lavapipe mesa-lavapipe libvulkan-loader ||
      die "cannot install lavapipe${INSTALL_COMMAND:+. On Debian, run: $INSTALL_COMMAND}"
  fi
  use_conda_lavapipe "$TOOLS/lavapipe"
  vulkan_works || die "Vulkan does not work even with lavapipe: $VULKAN_PROBE"
}
