from graphlib import TopologicalSorter

import grimp


def test_no_import_closes_a_cycle_not_even_one_that_only_a_type_checker_reads():
    # import-linter's contracts pass over those under TYPE_CHECKING.
    graph = grimp.build_graph("msa_debias", cache_dir=None)
    modules = graph.find_descendants("msa_debias.models")
    imports = {name: graph.find_modules_directly_imported_by(name) & modules for name in modules}
    assert set(TopologicalSorter(imports).static_order()) == modules
