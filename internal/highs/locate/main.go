// Locate prints the path of the HiGHS library that bufplace would load, or says why there is none
// and exits 1. The Makefile asks it whether HiGHS needs installing.
package main

import (
	"fmt"
	"log"

	"github.com/bufplace/bufplace/internal/highs"
)

func main() {
	log.SetFlags(0)
	library, err := highs.Load()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(library.Path)
}
