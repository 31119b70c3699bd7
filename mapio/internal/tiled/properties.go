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
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

var (
	passageProperty = input.Pattern(`(?i)walk|pass`)
	floorProperty   = input.Pattern(`(?i)^(is_?|can_?)?(walk|pass)(able)?$`)
)

// wallProperties returns names, which must be true, or NAME=VALUE.
func (r *reader) wallProperties() []string {
	if len(r.Properties) > 0 {
		return r.Properties
	}
	return []string{"collides", "solid"}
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

// judge returns an error for a value that is no truth.
func (r *reader) judge(properties tmx.Properties) (v verdict, err error) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value := strings.TrimSpace(properties[name])
		r.survey.properties[strings.ToLower(name)] = true
		for _, wanted := range r.wallProperties() {
			wantedName, wantedValue, hasValue := strings.Cut(wanted, "=")
			truth, isTruth := truthOf(value)
			wantedTruth, wantsTruth := truthOf(wantedValue)
			switch {
			case !strings.EqualFold(name, wantedName):
			case isTruth && wantsTruth && truth != wantedTruth:
				v = max(v, saysFloor)
			case isTruth && wantsTruth || hasValue && strings.EqualFold(value, wantedValue):
				v = saysWall
			case !hasValue:
				err = advice.Errorf("%s is %s, not true or false; if that marks a wall, say %v",
					input.Quote(name), input.Quote(value), draft.Names(advice.Properties, name+"="+value))
			}
		}
	}
	return v, err
}

// remark is called for the properties of whatever the map uses, and is told whether they make a wall.
func (r *reader) remark(properties tmx.Properties, marks bool) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value := strings.TrimSpace(properties[name])
		truth, ok := truthOf(value)
		switch isFloor := floorProperty().MatchString(name); {
		case marks && value == "" && slices.ContainsFunc(r.wallProperties(), func(wanted string) bool { return strings.EqualFold(name, wanted) }):
			r.noteOnce("the property %s has no value, and is taken for true", input.Quote(name))
		case marks || strings.EqualFold(name, "cost") || strings.EqualFold(name, "strength"):
		case !ok:
			if isWallKind(name, value) && (name != "type" || value != properties["class"]) {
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
func (r *reader) judgeLeniently(owner string, properties tmx.Properties, outer verdict) verdict {
	v, err := r.judge(properties)
	if v = cmp.Or(v, outer); err != nil {
		r.noteOnce("%s: %v", owner, err)
	} else {
		r.remark(properties, v == saysWall)
	}
	return v
}

// terrainOf leaves at 0 what the properties do not give.
func terrainOf(properties tmx.Properties) (t sapper.Terrain, err error) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		switch value := strings.TrimSpace(properties[name]); strings.ToLower(name) {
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
