version: 2
project_name: clamp
builds:
  - main: ./cmd/clamp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X clamp/cmd/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - files: [README.md, LICENSE, docs/*]
    format_overrides:
      - goos: windows
        formats: [zip]
checksum:
  name_template: checksums.txt
nfpms:
  - formats: [deb]
    description: Choose what survives a Claude Code compaction
    maintainer: The clamp authors
    license: MIT
    section: utils
    recommends: [tmux]
    contents:
      - src: LICENSE
        dst: /usr/share/doc/clamp/copyright
release:
  disable: true # until the project has a public home
