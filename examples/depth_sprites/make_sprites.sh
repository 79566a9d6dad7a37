#!/bin/sh
# Makes this example's sprites from Meadow's models. Run it from the project's root.
set -e
models=games/meadow/models
look="--density 36 --shadow 0.3 --colors 128 --output examples/depth_sprites"
build/reel sprites $models/shepherd.glb --clips Walk,Cheer --mirror $look
build/reel sprites $models/barn.glb $models/gateway.glb $models/oak.glb --directions 1 --turn 45 $look
