package tmx

import (
	"github.com/sapper/sapper/mapio/internal/input"
)

// A Project holds the classes from which tiles, layers and objects inherit properties.
type Project struct {
	Classes []Class
	// ClassFile names the file that held them instead, before Tiled 1.9.
	ClassFile string
}

// A Class has the default values of its members as its properties.
type Class struct {
	Traits
	// UseAs lists what may have the class, such as "tile", "object", "layer" and "property". If it is nil, all may.
	UseAs []string
}

// ParseProject parses a project, or the file of classes that one names.
func ParseProject(data []byte, memory *input.Memory) (Project, error) {
	return parse(data, memory, parseXMLClasses, parseJSONProject)
}

type jsonClass struct {
	Name, Type          string
	UseAs               []string
	Members, Properties jsonProperties
}

func parseJSONProject(data []byte) (p Project, err error) {
	var j struct {
		PropertyTypes   []jsonClass
		ObjectTypesFile string
	}
	if input.HasPrefix(data, "[") {
		err = input.DecodeJSON(data, "Tiled", &j.PropertyTypes)
	} else {
		err = input.DecodeJSON(data, "Tiled", &j)
	}
	p.ClassFile = j.ObjectTypesFile
	for _, c := range j.PropertyTypes {
		switch c.Type {
		case "class":
			p.Classes = append(p.Classes, Class{c.Members.of(c.Name), c.UseAs})
		case "":
			p.Classes = append(p.Classes, Class{Traits: c.Properties.of(c.Name)})
		}
	}
	return p, err
}

func parseXMLClasses(data []byte) (p Project, err error) {
	var x struct {
		Classes []struct {
			Name       string        `xml:"name,attr"`
			Properties []xmlProperty `xml:"property"`
		} `xml:"objecttype"`
	}
	err = decodeXML(data, "objecttypes", &x)
	for _, c := range x.Classes {
		p.Classes = append(p.Classes, Class{Traits: xmlTraits{Class: c.Name, Properties: c.Properties}.traits()})
	}
	return p, err
}
