"""What the checker asks when a letter is in doubt, with a `where` that settles it."""

from linreg_helpers.algebra.limits import Place, Unclear
from linreg_helpers.algebra.notation.names import spelling
from linreg_helpers.algebra.notation.typesetting import plain, plain_name
from linreg_helpers.algebra.sizes import Misfit
from linreg_helpers.algebra.tree import SCALAR, Node
from linreg_helpers.language import _


def _asked(doubt: str, remedy: str, place: Place | None = None, /, **fields: str) -> Unclear:
    return Unclear(doubt.format(**fields), place, remedy.format(**fields))


def _spelt(node: Node) -> dict[str, str]:
    """A name with and without its index, and what to call it if it has no formula."""
    stem = plain_name(node.text)
    kind = "vector" if node.shape != SCALAR else "data" if node.args else "number"
    return {"name": stem + "[i]" * bool(node.args), "stem": stem, "kind": kind}


def formula(node: Node, likely: Node | None = None) -> Unclear:
    fields, spelt = _spelt(node) | {"name": plain(node)}, spelling(node.text)
    if node.shape != SCALAR or (likely and likely.find("transpose", "inv")):
        fields["kind"] = "matrix" if spelt.is_capital else "vector"
    doubt = _("What is {name}?")
    if spelt.is_word and not spelt.is_capital:
        doubt = _("I do not know the name {name}. Check its spelling, or add a missing *.")
    remedy = _(
        'If it has a formula, add where="{name} = {formula}". If it has none, '
        'add where="{stem}: {kind}".'
    )
    return _asked(doubt, remedy, node.place, formula=plain(likely) if likely else "...", **fields)


def slope(node: Node, variable: Node) -> Unclear:
    doubt = _("To differentiate {name} I need its formula.")
    remedy = _(
        'Add where="{name} = ...", or where="{stem}: {kind}" if it stays still when {variable} '
        "moves."
    )
    return _asked(doubt, remedy, variable=plain_name(variable.text), **_spelt(node))


def function(name: str) -> Unclear:
    if name == "E":
        return Unclear(_("E is the loss here. For an average over the noise, write expect(...)."))
    doubt = _("Is {name} a function? For a product, write {name}*(...).")
    remedy = _(
        'For a function, give its formula, as in where="{name}(u) = ...", or add '
        'where="{name}: function" if any will do.'
    )
    return _asked(doubt, remedy, name=plain_name(name))


def function_of_a_column(call: Node) -> Unclear:
    remedy = _('Give its formula, as in where="{name}(u) = ...".')
    return _asked(_("What is {name}?"), remedy, call.place, name=plain(call.args[0]))


def matrix(name: str) -> Unclear:
    remedy = _('Give its shape, as in where="{name}: m×m" or "{name}: number".')
    return _asked(_("What is {name}?"), remedy, name=name)


def misread(misfit: Misfit) -> Misfit:
    remedy = _('If I have misread a letter, say what it is, as in where="c: number" or "W: m×m".')
    return Misfit(misfit.doubt, misfit.place, remedy)


def several(name: str) -> Unclear:
    remedy = _('Add where="{name}: number" or "{name}: data".')
    return _asked(_("Is {name} one number or several?"), remedy, name=name)


def symmetric(name: str) -> Unclear:
    remedy = _('Say where="{name}: symmetric", or "{name}: any square matrix".')
    return _asked(_("Is {name} symmetric?"), remedy, name=name)


def size(name: str) -> Unclear:
    remedy = _('Add a shape such as where="X: n×p", or where="{name}: number".')
    return _asked(_("Is {name} a size?"), remedy, name=name)


def count(name: str) -> Unclear:
    remedy = _('Add where="{name}: count", or where="{name}: number".')
    return _asked(_("Does {name} count the points?"), remedy, name=name)


def points(count: int) -> Unclear:
    remedy = _('If so, add where="m = {count}". If not, add where="m: count".')
    return _asked(_("Are there just {count} points?"), remedy, count=str(count))


def index(name: str, place: Place | None = None) -> Unclear:
    message = _("Here {name} and {name}[i] differ: is an [i] missing, or one too many?")
    return Unclear(message.format(name=plain_name(name)), place)


def each(node: Node) -> Unclear:
    doubt = _("Inside a sum, write {name}[i]: each point has its own {name}.")
    remedy = _('If it is one number, add where="{name}: number".')
    return _asked(doubt, remedy, node.place, name=node.text)


def noisy(node: Node, place: Place | None) -> Unclear:
    remedy = _(
        'Give its formula, as in where="y[i] = w*x[i] + b + epsilon[i]". If it has no noise in it, '
        'add where="{stem}: fixed". If it is the noise, add where="{stem}: noise".'
    )
    return _asked(_("How does {name} depend on the noise?"), remedy, place, **_spelt(node))


def noise() -> Unclear:
    message = _(
        "expect(...) averages over the noise, epsilon[i], whose spread is one sigma for all the "
        "points. Write what is random in terms of epsilon[i]."
    )
    return Unclear(message)


def variance(place: Place | None) -> Unclear:
    message = _(
        "Is this a variance across the points, or over the noise? For the first, write var(x[i]). "
        "For the second, write what varies in terms of epsilon[i], inside Var(...)."
    )
    return Unclear(message, place)


def bound(kind: str, factor: Node) -> str:
    said = f"{plain(factor)} != 0" if kind == "nonzero" else f"{plain(factor)}: invertible"
    can_be_said = kind == "nonzero" or factor.kind == "name"
    return _('If you know that it is so, add where="{said}".').format(said=said) * can_be_said


def layout() -> Unclear:
    message = _(
        "Books lay out the slope of a column in two ways. Differentiate by the transpose, as in "
        "diff(X*theta, theta^T), to get one row for each entry."
    )
    return Unclear(message)


def update(name: str) -> Unclear:
    message = _(
        "Is the {name} on the left a new value, or the same {name} as on the right? For a new "
        "value, write := in place of =. For the same one, gather it on one side."
    )
    return Unclear(message.format(name=name))
