package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

var (
	passageProperty = input.Pattern(`(?i)walk|pass`)
	costProperty    = input.Pattern(`(?i)cost`)
	floorProperty   = input.Pattern(`(?i)^(is_?|can_?)?(walk|pass)(able)?$`)
)

var usualProperties = []string{"collides", "solid"}

// wallProperties returns names, which must be true, or NAME=VALUE.
func (r *reader) wallProperties() []string {
	if len(r.Properties) > 0 {
		return r.Properties
	}
	return usualProperties
}

// truthOf takes what Tiled writes for a bool, and what people type in a string.
func truthOf(value string) (truth, ok bool) {
	switch strings.ToLower(value) {
	case "true", "t", "1", "yes", "": // Before Tiled had types, a bare name was a flag.
		return true, true
	case "false", "f", "0", "no":
		return false, true
	}
	return false, false
}

// A verdict is what the wall properties of a layer, a tile or an object say. Of several, the greatest counts.
type verdict uint8

const (
	unsaid verdict = iota // so it is as whatever holds it
	saysFloor
	saysWall
)

// A judgement is a verdict, with the source of the property that gave it.
type judgement struct {
	verdict verdict
	source  source
}

// judge goes by the nearest source that says anything. It returns an error for a value that is no truth.
func (r *reader) judge(all properties) (j judgement, err error) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		p, v := all[name], unsaid
		r.survey.properties[strings.ToLower(name)] = true
		for _, wanted := range r.wallProperties() {
			wantedName, wantedValue, hasValue := strings.Cut(wanted, "=")
			truth, isTruth := truthOf(p.value)
			wantedTruth, wantsTruth := truthOf(wantedValue)
			switch {
			case !strings.EqualFold(name, wantedName):
			case p.source == fromClass && isTruth && !truth && wantedTruth: // Tiled writes false where the author chose nothing.
			case isTruth && wantsTruth && truth != wantedTruth:
				v = max(v, saysFloor)
			case isTruth && wantsTruth || hasValue && strings.EqualFold(p.value, wantedValue):
				v = saysWall
			case !hasValue:
				err = advice.Errorf("%s is %s, not true or false; if that marks a wall, say %v",
					input.Quote(name), input.Quote(p.value), draft.Names(advice.Properties, name+"="+p.value))
			}
		}
		if v != unsaid && (p.source > j.source || p.source == j.source && v > j.verdict) {
			j = judgement{v, p.source}
		}
	}
	return j, err
}

// remark is called for the properties of whatever the map uses, and is told whether they make a wall.
func (r *reader) remark(all properties, marks bool) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		value := all[name].value
		truth, ok := truthOf(value)
		_, notNumber := input.ParseFinite(value)
		switch isFloor := floorProperty().MatchString(name); {
		case marks && value == "" && slices.ContainsFunc(r.wallProperties(), func(wanted string) bool { return strings.EqualFold(name, wanted) }):
			r.noteOnce("the property %s has no value, and is taken for true", input.Quote(name))
		case strings.EqualFold(name, "cost") || strings.EqualFold(name, "strength"):
		case notNumber == nil && costProperty().MatchString(name):
			r.noteOnce("the property %s is not read; a move's cost is the property called cost", input.Quote(name))
		case marks:
		case !ok:
			if isWallKind(name, value) && (name != "type" || value != all["class"].value) {
				r.survey.unread[name+"="+value] = true
			}
		case truth && !isFloor:
			r.survey.unread[name] = true
		case !truth && isFloor:
			r.survey.unread[name+"="+value] = true
		}
	}
}

// isWallKind knows values such as collision=full and class=Wall.
func isWallKind(name, value string) bool {
	if strings.EqualFold(name, "class") || strings.EqualFold(name, "type") {
		return draft.SoundsLikeWalls(value)
	}
	return draft.SoundsLikeWalls(name) && !strings.EqualFold(value, "none")
}

// judgeLeniently is for a layer or an object, whose properties games put to many uses.
// So a value that is no truth gets only a note. The outer verdict is that of what holds it.
func (r *reader) judgeLeniently(owner string, all properties, outer verdict) judgement {
	j, err := r.judge(all)
	j.verdict = cmp.Or(j.verdict, outer)
	if err != nil {
		r.noteOnce("%s: %v", owner, err)
	} else {
		r.remark(all, j.verdict == saysWall)
	}
	return j
}

// terrainOf leaves at 0 what the properties do not give.
func terrainOf(all properties) (t sapper.Terrain, err error) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch value := all[name].value; strings.ToLower(name) {
		case "cost":
			if t.Cost, err = input.ParseFinite(value); err != nil {
				return t, fmt.Errorf("the cost %w", err)
			}
			if err := draft.CheckTerrainCost(t.Cost); err != nil {
				return t, err
			}
		case "strength":
			if t.Strength, err = strconv.ParseInt(strings.TrimSuffix(value, ".0"), 10, 64); err != nil || t.Strength < 1 {
				return t, fmt.Errorf("the strength %s is not a whole number from 1", input.Quote(value))
			}
		}
	}
	return t, nil
}
