version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forbidigo
    - revive
    - unconvert
    - unparam
  settings:
    forbidigo:
      forbid:
        - pattern: ^any$
          msg: use a concrete type; any is for type constraints
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
    # Imports run one way: each rule lists all of this module that a package may use.
    depguard:
      rules:
        tcell:
          files: ["!**/term/*.go"]
          deny: [{ pkg: github.com/gdamore/tcell, desc: only term may use tcell }]
        term:
          list-mode: lax
          files: ["**/term/*.go", "!$test"]
          allow: [cellblock/term/paint, cellblock/internal/plaintext]
          deny: [{ pkg: cellblock/, desc: term may use only paint }]
        plaintext:
          files: ["**/internal/plaintext/*.go", "**/internal/reuse/*.go", "!$test"]
          deny: [{ pkg: cellblock/, desc: this package stands alone }]
        paint:
          list-mode: lax
          files: ["**/term/paint/*.go", "!$test"]
          allow: [cellblock/internal/plaintext, cellblock/internal/reuse]
          deny:
            - { pkg: cellblock/, desc: paint stands alone }
            - { pkg: os, desc: paint does no I/O }
        level:
          list-mode: lax
          files: ["**/level/**/*.go", "**/level/*.go", "**/raycaster/*.go", "**/maps/*.go", "**/internal/game/nav/*.go", "!$test"]
          allow: [cellblock/level, cellblock/internal/plaintext, cellblock/internal/reuse]
          deny: [{ pkg: cellblock/, desc: this package may use only level }]
        format-parts:
          list-mode: lax
          files: ["**/level/format/*/*.go", "!$test"]
          allow: [cellblock/level/format/grid$, cellblock/level/format/gridtext$, cellblock/level/format/mapfile$, cellblock/level/format/tomlfile$]
          deny: [{ pkg: cellblock/level/format, desc: "a reader knows neither another reader nor the package that chooses one" }]
        format-grid:
          files: ["**/level/format/grid/*.go", "**/level/format/mapfile/*.go", "!$test"]
          deny: [{ pkg: cellblock/level/format/gridtext, desc: the grid compiler knows no text }]
        game:
          list-mode: lax
          files: ["**/internal/game/*.go", "!$test"]
          allow: [cellblock/level, cellblock/internal/game/nav, cellblock/internal/reuse]
          deny: [{ pkg: cellblock/, desc: game may use only level and nav }]
        bot-and-check:
          list-mode: lax
          files: ["**/internal/game/bot/*.go", "**/internal/game/check/*.go", "**/internal/game/route/*.go", "!$test"]
          allow: [cellblock/level, cellblock/internal/game$, cellblock/internal/game/nav, cellblock/internal/game/route]
          deny: [{ pkg: cellblock/, desc: "bot, check and route may use only level, game, nav and route" }]
        test-helpers:
          files: ["!$test"]
          deny:
            - { pkg: cellblock/internal/game/bot/bottest, desc: it is for tests }
            - { pkg: cellblock/internal/game/gametest, desc: it is for tests }
            - { pkg: cellblock/internal/testfile, desc: it is for tests }
            - { pkg: cellblock/level/format/wad/wadtest, desc: it is for tests }
        match:
          list-mode: lax
          files: ["**/internal/match/*.go", "!$test"]
          allow: [cellblock/level, cellblock/internal/game, cellblock/internal/plaintext, cellblock/internal/episode, cellblock/internal/share]
          deny: [{ pkg: cellblock/, desc: "match may use only level, game and episode" }]
        art:
          list-mode: lax
          files: ["**/internal/art/*.go", "**/internal/art/bake/*.go", "**/internal/content/prison/looks/*.go", "!$test"]
          allow: [cellblock/level, cellblock/raycaster, cellblock/internal/game, cellblock/internal/art]
          deny: [{ pkg: cellblock/, desc: "art may use only level, raycaster and game" }]
        content:
          list-mode: lax
          files: ["**/internal/content/**/*.go", "**/internal/content/*.go", "!$test"]
          allow: [cellblock/level, cellblock/raycaster, cellblock/internal/game, cellblock/internal/art, cellblock/internal/content, cellblock/internal/sound]
          deny: [{ pkg: cellblock/, desc: "a cast knows no screens, clock or store" }]
        sound:
          list-mode: lax
          files: ["**/internal/sound/*.go", "**/internal/sound/*/*.go", "!$test"]
          allow: [cellblock/level, cellblock/internal/game$, cellblock/internal/sound$, cellblock/internal/reuse]
          deny: [{ pkg: cellblock/, desc: sound may use only level and game }]
        share:
          files: ["**/internal/share/*.go", "!$test"]
          deny: [{ pkg: cellblock/, desc: share stands alone }]
        profile:
          list-mode: lax
          files: ["**/internal/profile/*.go", "!$test"]
          allow: [cellblock/internal/reuse]
          deny: [{ pkg: cellblock/, desc: profile stands alone }]
        server:
          list-mode: lax
          files: ["**/internal/server/*.go", "!$test"]
          allow: [cellblock/term, cellblock/internal/plaintext, cellblock/internal/share]
          deny: [{ pkg: cellblock/, desc: server knows no game }]
        host:
          files: ["**/internal/host/*.go", "!$test"]
          deny:
            - { pkg: golang.org/x/crypto/ssh, desc: only server speaks SSH }
            - { pkg: cellblock/internal/cli, desc: cli is the top }
        ui:
          files: ["**/internal/ui/**/*.go", "**/internal/ui/*.go", "!$test"]
          deny:
            - { pkg: cellblock/internal/server, desc: ui knows no network }
            - { pkg: cellblock/internal/cli, desc: cli is the top }
        episode:
          list-mode: lax
          files: ["**/internal/episode/*.go", "!$test"]
          allow: [cellblock/level, cellblock/maps, cellblock/internal/game, cellblock/internal/content, cellblock/internal/plaintext]
          deny: [{ pkg: cellblock/, desc: "episode knows no screens, clock or store" }]
        controls:
          list-mode: lax
          files: ["**/internal/ui/controls/*.go", "!$test"]
          allow: [cellblock/term, cellblock/level, cellblock/internal/game]
          deny: [{ pkg: cellblock/, desc: "controls may use only term, level and game" }]
        minimap:
          files: ["**/internal/ui/minimap/*.go", "!$test"]
          deny:
            - { pkg: cellblock/internal/match, desc: the minimap draws a state }
            - { pkg: cellblock/internal/profile, desc: the minimap draws a state }
  exclusions:
    presets: [std-error-handling]
    rules:
      # any is allowed where it constrains a type parameter: [T any], [K comparable, V any].
      - linters: [forbidigo]
        source: '^(func|type) \w+\[[^(]*\w any[],]'

formatters:
  enable: [gofmt]
