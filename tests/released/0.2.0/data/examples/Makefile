# Bakes each character that has a spec beside it, and again when anything that it read changes.
MODELS ?= ..
BAKES := $(patsubst $(MODELS)/%.toml,baked/%.glb,$(wildcard $(MODELS)/*.toml))

.PHONY: all
all: $(BAKES)

baked/%.glb: $(MODELS)/%.glb $(MODELS)/%.toml
	mkdir -p baked
	clothbake bake $< -s $(word 2,$^) -o $@ --depfile $@.d

# A bake that fails a [check] is still written, and must not count as done.
.DELETE_ON_ERROR:

-include $(BAKES:=.d)
