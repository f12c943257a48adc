# Exported .glb files are checked by Khronos's validator, which comes from npm. Those tests are
# with the slow ones, so that `make test` needs nothing but Debian.

PACKAGES_slow += nodejs npm

test-slow: tests/driver/node_modules/gltf-validator/package.json

tests/driver/node_modules/gltf-validator/package.json: tests/driver/package-lock.json
	npm ci --prefix tests/driver --no-audit --no-fund --ignore-scripts
	@touch $@
