//! Two-way access to a part of a form's value.

use std::collections::BTreeMap;

use leptos::prelude::*;

/// A part of a form's value, which an input can read and write.
pub struct Binding<T: Bindable> {
    value: Memo<T>,
    write: Callback<T>,
}

type WritePart<Whole, Part> = dyn Fn(&mut Whole, Part) + Send + Sync;

/// What a signal can hold and compare.
pub trait Bindable: Clone + PartialEq + Send + Sync + 'static {}
impl<T: Clone + PartialEq + Send + Sync + 'static> Bindable for T {}

impl<T: Bindable> Copy for Binding<T> {}

impl<T: Bindable> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Bindable> From<RwSignal<T>> for Binding<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Self {
            value: Memo::new(move |_| signal.get()),
            write: Callback::new(move |value| signal.set(value)),
        }
    }
}

impl<T: Bindable> Binding<T> {
    pub fn get(self) -> T {
        self.value.get()
    }

    /// Without following its changes.
    pub fn peek(self) -> T {
        self.value.get_untracked()
    }

    /// For a radio button: whether the value is this one. Ticking makes it so.
    pub fn is(self, choice: T) -> Binding<bool> {
        let wanted = choice.clone();
        self.map(
            move |value| *value == wanted,
            move |value, _| value.clone_from(&choice),
        )
    }

    pub fn set(self, value: T) {
        self.write.run(value);
    }

    pub fn update(self, change: impl FnOnce(&mut T)) {
        let mut value = self.peek();
        change(&mut value);
        self.set(value);
    }

    /// Changes only when what is read from the value does.
    pub fn read<U: Bindable>(self, read: impl Fn(&T) -> U + Send + Sync + 'static) -> Memo<U> {
        memo(Box::new(move || self.value.with(&read)))
    }

    /// A binding to something that is derived from the value, and written back into it.
    pub fn map<U: Bindable>(
        self,
        read: impl Fn(&T) -> U + Send + Sync + 'static,
        write: impl Fn(&mut T, U) + Send + Sync + 'static,
    ) -> Binding<U> {
        Binding {
            value: self.read(read),
            write: self.writer(Box::new(write)),
        }
    }

    /// The box leaves the page with one copy of this for each pair of types.
    fn writer<U: Bindable>(self, write: Box<WritePart<T, U>>) -> Callback<U> {
        Callback::new(move |part| self.update(|whole| write(whole, part)))
    }

    /// A binding to a field.
    pub fn part<U: Bindable>(self, part: fn(&mut T) -> &mut U) -> Binding<U> {
        self.map(
            move |whole| part(&mut whole.clone()).clone(),
            move |whole, value| *part(whole) = value,
        )
    }
}

/// The box leaves the page with one copy of a memo's code for each type, and not for each closure.
fn memo<T: Bindable>(compute: Box<dyn Fn() -> T + Send + Sync>) -> Memo<T> {
    Memo::new(move |_| compute())
}

impl<T: Bindable> Binding<Vec<T>> {
    /// One view for each item, made anew only when their number changes.
    pub fn each<V: IntoView + 'static>(
        self,
        show: impl Fn(usize, Binding<T>) -> V + Send + Sync + 'static,
    ) -> impl IntoView {
        let count = self.read(Vec::len);
        let item = move |(index, first): (usize, T)| {
            // A removed item's inputs may be asked for their value once more before they go.
            let item = self.map(
                move |items| items.get(index).unwrap_or(&first).clone(),
                move |items, item| items[index] = item,
            );
            show(index, item)
        };
        move || {
            count.get();
            untrack(|| {
                self.peek()
                    .into_iter()
                    .enumerate()
                    .map(&item)
                    .collect_view()
            })
        }
    }

    pub fn push(self, item: T) {
        self.update(|items| items.push(item));
    }

    pub fn remove(self, index: usize) {
        self.update(|items| {
            items.remove(index);
        });
    }

    /// Whether the item is among them.
    pub fn contains(self, item: T) -> Binding<bool> {
        let wanted = item.clone();
        self.map(
            move |items| items.contains(&wanted),
            move |items, is_in| {
                items.retain(|other| *other != item);
                if is_in {
                    items.push(item.clone());
                }
            },
        )
    }
}

impl<T: Bindable> Binding<Option<T>> {
    /// A view of the value for as long as there is one.
    pub fn if_some<V: IntoView + 'static>(
        self,
        show: impl Fn(Binding<T>) -> V + Send + Sync + 'static,
    ) -> impl IntoView {
        let is_some = self.read(Option::is_some);
        let inner = move |first: T| {
            self.map(
                move |value| value.clone().unwrap_or(first.clone()),
                |value, inner| *value = Some(inner),
            )
        };
        move || {
            is_some.get();
            untrack(|| self.peek().map(|first| show(inner(first))))
        }
    }

    /// Whether there is a value, which starts as `usual`.
    pub fn is_set(self, usual: T) -> Binding<bool> {
        self.map(Option::is_some, move |value, is_set| {
            *value = is_set.then(|| usual.clone())
        })
    }
}

impl Binding<BTreeMap<String, String>> {
    /// The text under a name. An empty text is no entry.
    pub fn entry(self, name: Signal<String>) -> Binding<String> {
        self.map(
            move |all| all.get(&name.get()).cloned().unwrap_or_default(),
            move |all, text| {
                all.insert(name.get_untracked(), text);
                all.retain(|_, text| !text.is_empty());
            },
        )
    }
}

impl Binding<Option<String>> {
    /// An empty text is no value.
    pub fn or_empty(self) -> Binding<String> {
        self.map(
            |text| text.clone().unwrap_or_default(),
            |value, text| *value = Some(text).filter(|text| !text.is_empty()),
        )
    }
}
