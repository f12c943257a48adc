# What follows from the public headers. tests/bindgen fails while a kept file is out of date.

.PHONY: generate kept-abi

BINDGEN = $(PYTHON) -B lib/bindgen
BINDGEN_INPUTS := $(wildcard lib/bindgen/*.py include/bpt/*.h)

generate: ## after changing a public header: rewrite the record table, Python's declarations and the reference
	@$(BINDGEN)

kept-abi: ## at a release: record the ABI, which every later library must keep
	@$(BINDGEN) --abi tests/bindgen/abi.txt
