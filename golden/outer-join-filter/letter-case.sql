select o.id
from orders o
LEFT JOIN shops s on o.shop = s.shop
where s.shop is not null;
