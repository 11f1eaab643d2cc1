package wad

import (
	"fmt"
	"strings"
)

// Extensions is one warning that counts what a file asks of later engines, which is ignored; or nil.
// An IWAD gets none: it is made to be played by the original.
func (f *File) Extensions() error {
	if f.IWAD {
		return nil
	}
	var lines, sectors int
	all, _ := f.Maps() // faults are reported when the file is opened, and when a level is loaded
	for _, m := range all {
		_ = m.each("LINEDEFS", lineSize, func(_ int, b []byte) error {
			if !isClassicLine(uint16At(b, 6)) {
				lines++
			}
			return nil
		})
		_ = m.each("SECTORS", sectorSize, func(_ int, b []byte) error {
			if _, classic := sectorTypes[uint16At(b, 22)]; !classic {
				sectors++
			}
			return nil
		})
	}
	var ignored []string
	add := func(count int, one, many string) {
		if count == 1 {
			ignored = append(ignored, "1 "+one)
		} else if count > 1 {
			ignored = append(ignored, fmt.Sprint(count, " ", many))
		}
	}
	add(lines, "line of a Boom type", "lines of Boom types")
	add(sectors, "sector of a Boom type", "sectors of Boom types")
	add(f.patched().changes, "DeHackEd change of behaviour", "DeHackEd changes of behaviour")
	if len(ignored) == 0 {
		return nil
	}
	return f.fault("it may not play as it was meant to; ignored: " + strings.Join(ignored, ", "))
}
