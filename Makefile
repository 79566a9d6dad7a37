# The front door. Each target installs what it needs, then hands over to CMake.
GAME ?= games/arena
PREFIX ?= /usr/local
JOBS := $(shell nproc)
CTEST := ctest --output-on-failure --parallel $(JOBS) --test-dir
# What `make sanitize` runs: the C programs, and the commands' tests of bad input.
SANITIZED ?= ^[^c]|^c[^l]|^cli_(inspect|input|model_files|saves|sound|takes)$$
# The test programs that start threads.
THREADED ?= base_memory physics_rewind anim_skin ai_boids water_waves effect_particles \
            terrain_megatexture world_timeline net_link
FUZZ_SECONDS ?= 300

.PHONY: all run test test-long sanitize sanitize-threads fuzz lint bench install deb clean

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
define build
	@cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2) $(CMAKE_OPTIONS) >/dev/null
	@cmake --build $(1) --parallel $(JOBS) --target $(3)
endef

all:
	@scripts/setup build
	$(call build,build,,reel reel-runtime)

run: all
	build/reel run $(GAME)

test:
	@scripts/setup build test
	$(call build,build,,all)
	$(CTEST) build

# The determinism tests compare the optimised build with two others.
test-long: sanitize-threads
	@scripts/setup build test long
	$(call build,build,,all)
	$(call build,build/unoptimised,-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0,reel)
	$(call build,build/clang,-DCMAKE_C_COMPILER=clang,reel)
	REEL_TEST_LONG=1 $(CTEST) build

# gcc 12's leak checker misreads the thread storage of libraries that are loaded late, such as
# Mesa, and then crashes now and then.
sanitize: export ASAN_OPTIONS := intercept_tls_get_addr=0
sanitize:
	@scripts/setup build test
	$(call build,build/sanitize,-DREEL_SANITIZE=ON,all)
	$(CTEST) build/sanitize --tests-regex '$(SANITIZED)'

sanitize-threads:
	@scripts/setup build test
	$(call build,build/threads,-DREEL_SANITIZE_THREADS=ON,$(THREADED))
	$(CTEST) build/threads --tests-regex "^($$(echo $(THREADED) | tr ' ' '|'))$$"

fuzz:
	@scripts/setup build test fuzz
	$(call build,build/fuzz,-DREEL_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++,reel-fuzz)
	python3 tests/fuzz/run.py --seconds $(FUZZ_SECONDS) build/fuzz/reel-fuzz $(NAME)

lint:
	@scripts/setup build test bench lint
	$(call build,build,,all)
	scripts/lint

bench:
	@scripts/setup build bench
	$(call build,build,,reel-bench)
	build/reel-bench $(NAME)

install: all
	cmake --install build --strip --prefix '$(PREFIX)'

deb: all
	@scripts/setup deb
	cd build && cpack

clean:
	rm -rf build
