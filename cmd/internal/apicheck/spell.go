package main

import (
	"fmt"
	"go/types"
	"iter"
	"strings"
)

// spell writes a type without the names of parameters, and with the public names of the module's types.
func (d describer) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := d.nameOf(t.Origin())
		if t.TypeArgs().Len() > 0 {
			name += "[" + spellAll(t.TypeArgs().Types(), d.spell) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + d.spell(t.Elem())
	case *types.Slice:
		return "[]" + d.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case *types.Map:
		return "map[" + d.spell(t.Key()) + "]" + d.spell(t.Elem())
	case *types.Chan:
		kinds := map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}
		return kinds[t.Dir()] + d.spell(t.Elem())
	case *types.Signature:
		return d.spellSignature(t)
	case *types.Struct:
		return "struct{" + spellAll(t.Fields(), func(f *types.Var) string { return f.Name() + " " + d.spell(f.Type()) }) + "}"
	case *types.Interface:
		return "interface{" + spellAll(t.Methods(), func(m *types.Func) string { return m.Name() + " " + d.spell(m.Type()) }) + "}"
	default:
		return t.String()
	}
}

func (d describer) spellSignature(signature *types.Signature) string {
	typeOf := func(v *types.Var) string { return d.spell(v.Type()) }
	parameters := spellAll(signature.Params().Variables(), typeOf)
	if signature.Variadic() {
		parameters += "..."
	}
	return "func(" + parameters + ") (" + spellAll(signature.Results().Variables(), typeOf) + ")"
}

// nameOf also adds a type that has no public name, since a caller that gets one can use its members.
func (d describer) nameOf(named *types.Named) string {
	object := named.Obj()
	if !d.owns(named) {
		return d.qualified(object)
	}
	if d.names[object] == "" {
		d.names[object] = "hidden." + object.Name()
		d.addType(d.names[object], named)
	}
	return d.names[object]
}

func spellAll[T any](all iter.Seq[T], spell func(T) string) string {
	var spelled []string
	for each := range all {
		spelled = append(spelled, spell(each))
	}
	return strings.Join(spelled, ", ")
}
