// The address, such as #3.12?type=Explicit&tab=matrix, and the history.

function addressOf({doc, kept, filters, tab, cell}) {
  const query = new URLSearchParams(filters);
  if (tab !== 'text') query.set('tab', tab);
  if (tab === 'matrix' && cell) query.set('cell', cell);
  return `#${doc.number}${kept ? `.${kept.number}` : ''}${query.size ? `?${query}` : ''}`;
}

function readAddress(address, documents) {
  const [, documentNumber, entryNumber, rest] = address.match(/^#?(\d*)\.?(\d*)\??(.*)/);
  const query = new URLSearchParams(rest);
  const linked = documents[documentNumber - 1];
  return {
    doc: linked ?? documents[0],
    kept: linked?.entries[entryNumber - 1],
    filters: usableFilters([...query]),
    tab: TABS.includes(query.get('tab')) ? query.get('tab') : 'text',
    cell: query.get('cell') ?? '',
  };
}

let retry;

// writeAddress tries again when it fails, as browsers limit how often it may succeed, and a held key exceeds that.
function writeAddress(method) {
  if (location.protocol === 'about:') return; // a frame with srcdoc, as in a notebook, has no address of its own
  const address = addressOf(state);
  clearTimeout(retry);
  try {
    history[method](null, '', address);
  } catch {
    // Some browsers refuse with an error, and others in silence.
  }
  if (location.hash !== address) retry = setTimeout(writeAddress, 1000, method);
}
