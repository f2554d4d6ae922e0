// Command phrases brings the catalogue in internal/say/zh up to date with the
// source. It adds an empty entry for each new phrase, to the file of the first
// package that has it, and removes the entries that nothing uses.
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if err := update(); err != nil {
		log.Fatal(err)
	}
}

func update() error {
	src, err := readSource()
	if err != nil {
		return err
	}
	known, err := readCatalogue(src.root)
	if err != nil {
		return err
	}
	files := known.filesFor(src.uses)
	for _, path := range known.paths {
		if files[path] == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
