package data

import (
	"fmt"
	"slices"
	"strings"
)

// Sense is a dotted path in the PDTB sense hierarchy, such as
// Contingency.Cause.Reason. It may stop at any level.
type Sense string

// EntRel and Hypophora relations repeat their type as their sense.
const (
	SenseEntRel    Sense = "EntRel"
	SenseHypophora Sense = "Hypophora"
)

// Inventory is a set of senses that others can be mapped to.
type Inventory string

// The inventories. Level2 and Level1 cut any sense short.
const (
	CoNLL  Inventory = "conll"
	PDTB2  Inventory = "pdtb2"
	PDTB3  Inventory = "pdtb3"
	Level2 Inventory = "level2"
	Level1 Inventory = "level1"
)

// Inventories lists them all.
func Inventories() []Inventory { return []Inventory{CoNLL, PDTB3, PDTB2, Level2, Level1} }

// ParseInventory reads an inventory's name in any letter case.
func ParseInventory(name string) (Inventory, error) {
	inventory := Inventory(strings.ToLower(name))
	if !slices.Contains(Inventories(), inventory) {
		return "", fmt.Errorf("unknown senses %q: use conll, pdtb3, pdtb2, level2 or level1", name)
	}
	return inventory, nil
}

// Senses lists the inventory's full senses. Level2 depends on the senses that
// are cut, so it lists none.
func (inventory Inventory) Senses() []Sense {
	if inventory == Level1 {
		return []Sense{"Comparison", "Contingency", "Expansion", "Temporal"}
	}
	var senses []Sense
	for _, row := range senseTable {
		if slices.Contains(row.in, inventory) {
			senses = append(senses, row.sense)
		}
	}
	return senses
}

// ParseSense gives a sense its usual spelling, whatever its letter case and
// outer spaces. An unknown name is returned trimmed, with false.
func ParseSense(name string) (Sense, bool) {
	if _, ok := senseRows[Sense(name)]; ok {
		return Sense(name), true
	}
	name = strings.TrimSpace(name)
	if sense, ok := senseSpellings[strings.ReplaceAll(strings.ToLower(name), "as-except", "as-excpt")]; ok {
		return sense, true
	}
	return Sense(name), false
}

// Level cuts the sense to its first n levels.
func (s Sense) Level(n int) Sense {
	for i := range len(s) {
		if s[i] == '.' {
			if n--; n == 0 {
				return s[:i]
			}
		}
	}
	return s
}

// In maps the sense to an inventory. It reports false when the inventory has no
// place for it: Hypophora among the CoNLL senses, or a sense that stops above
// the inventory's, such as Comparison.
func (s Sense) In(inventory Inventory) (Sense, bool) {
	canonical, known := ParseSense(string(s))
	if !known {
		return "", false
	}
	row := senseRows[canonical]
	switch inventory {
	case CoNLL:
		return row.conll, row.conll != ""
	case Level1:
		return canonical.Level(1), true
	case Level2:
		if strings.Contains(string(canonical), ".") || slices.Contains(row.in, PDTB3) {
			return canonical.Level(2), true
		}
	default:
		if slices.Contains(row.in, inventory) {
			return canonical, true
		}
	}
	return "", false
}

// InventoryOf returns the inventory that most of the senses come from. CoNLL
// wins a tie, as the coarsest.
func InventoryOf(senses []Sense) Inventory {
	best, most := CoNLL, -1
	for _, inventory := range []Inventory{CoNLL, PDTB3, PDTB2} {
		n := 0
		for _, s := range senses {
			canonical, _ := ParseSense(string(s))
			if slices.Contains(senseRows[canonical].in, inventory) {
				n++
			}
		}
		if n > most {
			best, most = inventory, n
		}
	}
	return best
}
