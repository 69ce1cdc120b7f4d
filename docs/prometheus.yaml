# Rules for the Prometheus JMX exporter; live.md lists the series.
# The exporter matches each against  gpupass<type=PassTiming[, device=N][, key=LABEL]><ATTRIBUTE>ITEM: VALUE
lowercaseOutputName: true
includeObjectNames: ["gpupass:*"]
excludeObjectNameAttributes:
  "gpupass:type=PassTiming": [Report, CurrentReport, Smoothed, LastFrame, LastHitch]
rules:
  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?><>Enabled:'
    name: gpupass_enabled
    help: 1 unless timing is paused
    type: GAUGE
    labels: {device: "$1"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?><Totals>(frames|dropped_frames|dropped_passes):'
    attrNameSnakeCase: true
    name: gpupass_$2_total
    help: Count over all frames
    type: COUNTER
    labels: {device: "$1"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?><Totals>(span|occupancy|busy|idle|frame|blocked)Ms:'
    name: gpupass_$2_seconds_total
    help: Time over the frames that were read back
    type: COUNTER
    valueFactor: 0.001
    labels: {device: "$1"}

  - pattern: '^gpupass<type=PassTiming><Memory>(live|host|peak|budget|used)Bytes:'
    name: gpupass_memory_$1_bytes
    help: GPU memory of all devices
    type: GAUGE

  - pattern: '^gpupass<type=PassTiming><Memory>liveObjects:'
    name: gpupass_memory_live_objects
    help: GPU objects of all devices
    type: GAUGE

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*)><Passes>totalMs:'
    name: gpupass_pass_seconds_total
    help: GPU time of the label's passes
    type: COUNTER
    valueFactor: 0.001
    labels: {device: "$1", pass: "$2"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*)><Passes>exclusiveMs:'
    name: gpupass_pass_exclusive_seconds_total
    help: The same without the overlap with earlier passes
    type: COUNTER
    valueFactor: 0.001
    labels: {device: "$1", pass: "$2"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*)><Passes>passes:'
    name: gpupass_pass_runs_total
    help: Passes that were timed
    type: COUNTER
    labels: {device: "$1", pass: "$2"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*)><Passes>workgroups:'
    name: gpupass_pass_workgroups_total
    help: Workgroups of direct dispatches
    type: COUNTER
    labels: {device: "$1", pass: "$2"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*)><Passes>(smoothed|p50|p95|p99|max)Ms:'
    name: gpupass_pass_$3_seconds
    help: Of the label's time in one frame
    type: GAUGE
    valueFactor: 0.001
    labels: {device: "$1", pass: "$2"}

  - pattern: '^gpupass<type=PassTiming(?:, device=(\d+))?, key=(.*), key_=([a-z]+)(Invocations|Primitives)><Passes>statistics:'
    name: gpupass_pass_$3_$4_total
    help: Pipeline statistic
    type: COUNTER
    labels: {device: "$1", pass: "$2"}
