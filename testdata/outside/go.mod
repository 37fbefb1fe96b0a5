module example.invalid/outside

go 1.26.0

require github.com/git-sweep/git-sweep v0.0.0

replace github.com/git-sweep/git-sweep => ../..
