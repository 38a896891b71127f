package main

import (
	"go/types"
	"strings"
)

// surface is every name that another module can use, such as "transcript.Row.Label".
type surface map[string]entry

type entry struct {
	form    string // what must stay the same
	ability string // what may be gained, but not lost
}

// describer writes down a surface. It calls a type by its public name, wherever the type is declared.
type describer struct {
	module  string
	surface surface
	names   map[*types.TypeName]string
}

// describe lists the surface of a module's public packages.
// A type that has several public names goes by the one that it had in released.
func describe(packages []*types.Package, released surface) surface {
	module, _, _ := strings.Cut(packages[0].Path(), "/")
	d := describer{module: module, surface: surface{}, names: map[*types.TypeName]string{}}
	var objects []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	for _, object := range objects {
		_, isType := object.(*types.TypeName)
		named, isNamed := types.Unalias(object.Type()).(*types.Named)
		if !isType || !isNamed || !d.owns(named) {
			continue
		}
		earlier := d.names[named.Obj()]
		if earlier == "" || (released[earlier].form == "" && released[d.qualified(object)].form != "") {
			d.names[named.Obj()] = d.qualified(object)
		}
	}
	for _, object := range objects {
		d.addObject(object)
	}
	return d.surface
}

func (d describer) owns(named *types.Named) bool {
	p := named.Obj().Pkg()
	return p != nil && strings.HasPrefix(p.Path()+"/", d.module+"/")
}

func (d describer) qualified(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return strings.TrimPrefix(object.Pkg().Path(), d.module+"/") + "." + object.Name()
}

func (d describer) addObject(object types.Object) {
	name := d.qualified(object)
	switch object := object.(type) {
	case *types.Const:
		d.surface[name] = entry{form: "const " + d.spell(object.Type()) + " = " + object.Val().ExactString()}
	case *types.Var:
		d.surface[name] = entry{form: "var " + d.spell(object.Type())}
	case *types.Func:
		d.surface[name] = entry{form: d.spell(object.Type())}
	case *types.TypeName:
		if spelled := d.spell(object.Type()); spelled != name {
			d.surface[name] = entry{form: "alias of " + spelled}
			return
		}
		d.addType(name, types.Unalias(object.Type()))
	}
}

// addType adds a type with its fields and methods, also those that it gets by embedding.
func (d describer) addType(name string, t types.Type) {
	described := entry{form: "struct"}
	if _, isStruct := t.Underlying().(*types.Struct); !isStruct {
		described.form = "type " + d.spell(t.Underlying())
	}
	if types.Comparable(t) {
		described.ability = "comparable"
	}
	d.surface[name] = described
	d.addFields(name, t, t, map[types.Type]bool{})

	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj()
		if !method.Exported() {
			continue
		}
		added := entry{form: d.spell(method.Type())}
		if ofValue.Lookup(nil, method.Name()) != nil {
			added.ability = "a method of the value"
		}
		d.surface[name+"."+method.Name()] = added
	}
}

// addFields adds the fields of part that can be selected on outer.
func (d describer) addFields(name string, outer, part types.Type, seen map[types.Type]bool) {
	if pointer, ok := types.Unalias(part).(*types.Pointer); ok {
		part = pointer.Elem()
	}
	fields, isStruct := part.Underlying().(*types.Struct)
	if !isStruct || seen[part] {
		return
	}
	seen[part] = true
	for field := range fields.Fields() {
		selected, _, _ := types.LookupFieldOrMethod(outer, true, nil, field.Name())
		if field.Exported() && selected == field {
			added := entry{form: "field " + d.spell(field.Type())}
			if part == outer {
				added.ability = "a key in a literal"
			}
			d.surface[name+"."+field.Name()] = added
		}
		if field.Embedded() {
			d.addFields(name, outer, field.Type(), seen)
		}
	}
}
